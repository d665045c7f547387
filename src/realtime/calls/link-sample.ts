import type { LinkSample } from '../../rules/link-quality.ts';

export async function sampleLink(connection: RTCPeerConnection): Promise<LinkSample> {
  const sample = { received: 0, lost: 0, remoteLoss: 0, roundTripMs: 0, remoteLevel: 0, ownLevel: 0 };
  (await connection.getStats()).forEach((report) => {
    const level = report.kind === 'audio' ? (report.audioLevel ?? 0) : 0;
    if (report.type === 'inbound-rtp') {
      sample.received += report.packetsReceived ?? 0;
      sample.lost += report.packetsLost ?? 0;
      sample.remoteLevel ||= level;
    } else if (report.type === 'media-source') {
      sample.ownLevel ||= level;
    } else if (report.type === 'remote-inbound-rtp' && report.kind === 'audio') {
      // A video section that has gone quiet keeps its last report for ever, so only the audio's counts.
      sample.remoteLoss = report.fractionLost ?? 0;
      sample.roundTripMs = (report.roundTripTime ?? 0) * 1000;
    }
  });
  return sample;
}
