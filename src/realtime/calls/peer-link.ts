import type { Cancel, Clock } from '../../platform/clock.ts';
import type { Source } from '../../platform/media.ts';
import type { CallSignal, CallView } from '../../rules/call.ts';
import { BUNDLING, type Sections, type SparePeer } from './spare-peer.ts';

/** `disconnected` often mends itself within this time. */
const PATIENCE_MS = 1500;
const RESTART_INTERVAL_MS = 6000;

export type Tracks = Partial<Record<Source, MediaStreamTrack>>;
export type Ice = NonNullable<CallView['ice']>;

export interface LinkListener {
  signal(signal: CallSignal): void;
  changed(): void;
}

function configuration({ servers, isRelayOnly }: Ice): RTCConfiguration {
  return {
    iceServers: servers,
    iceTransportPolicy: isRelayOnly ? 'relay' : 'all',
    ...BUNDLING,
  };
}

/** One RTCPeerConnection. Its sections never change, so a device comes on or goes off with no new negotiation. */
export class PeerLink {
  readonly connection: RTCPeerConnection;
  received: Tracks = {};
  private tracks: Tracks = {};
  /** Descriptions and candidates are applied in the order that they came. */
  private steps: Promise<unknown> = Promise.resolve();
  private cancelRestart: Cancel | undefined;
  /**
   * Sent, and applied only with its answer. Janus keeps its port through a restart, and a browser that reaches
   * that port before the answer has come holds on to the old password.
   */
  private restartOffer: RTCSessionDescriptionInit | undefined;

  constructor(
    private readonly platform: { peers: SparePeer; clock: Clock },
    private readonly role: Sections,
    public ice: Ice,
    private readonly listener: LinkListener,
  ) {
    const { connection, offer } = platform.peers.open(configuration(ice), role);
    this.connection = connection;
    connection.addEventListener('icecandidate', ({ candidate: found }) => {
      const { candidate, sdpMid, sdpMLineIndex } = found ?? {};
      // An active TCP candidate has no port to be reached at. The other end learns of it when it connects.
      if (candidate && found?.tcpType !== 'active')
        listener.signal({ type: 'candidate', candidate: { candidate, sdpMid, sdpMLineIndex } });
    });
    connection.addEventListener('connectionstatechange', () => this.followState());
    if (role.offers) this.step(() => this.describe(offer));
  }

  get isConnected(): boolean {
    return this.connection.connectionState === 'connected';
  }

  send(tracks: Tracks): void {
    this.tracks = tracks;
    if (this.role.direction === 'recvonly') return;
    this.forEachSection((source, { sender }) => {
      const track = tracks[source] ?? null;
      if (sender.track !== track) sender.replaceTrack(track).catch(() => undefined);
    });
  }

  receive(signal: CallSignal): void {
    const { connection, role } = this;
    this.step(async () => {
      if (signal.type === 'candidate') return connection.addIceCandidate(signal.candidate);
      if (signal.type === 'restart') return role.offers ? this.restart() : undefined;
      if (signal.type !== (role.offers ? 'answer' : 'offer')) return undefined;
      // An offer after the first is a restart, which may need a relay of its own.
      if (connection.remoteDescription) connection.setConfiguration(configuration(this.ice));
      const offer = this.restartOffer;
      this.restartOffer = undefined;
      await Promise.all([
        offer && connection.setLocalDescription(offer),
        connection.setRemoteDescription(signal),
      ]);
      if (!role.offers) {
        this.forEachSection((_source, section) => (section.direction = role.direction));
        this.send(this.tracks);
        await this.describe();
      }
      // Last, since playing and drawing them would hold up the answer.
      return this.takeTracks();
    });
  }

  /** Looks for a new path. While an offer is waiting for its answer, one is being looked for already. */
  restart(): void {
    const { connection } = this;
    if (connection.signalingState !== 'stable' || !connection.remoteDescription) return;
    if (!this.role.offers) return this.listener.signal({ type: 'restart' });
    this.step(async () => {
      if (this.restartOffer) return;
      connection.setConfiguration(configuration(this.ice));
      this.restartOffer = await connection.createOffer({ iceRestart: true });
      this.listener.signal({ type: 'offer', sdp: this.restartOffer.sdp ?? '' });
    });
  }

  /** Returns whether the other end takes tones. */
  sendTones(keys: string): boolean {
    const dtmf = this.connection.getSenders()[0]?.dtmf;
    if (dtmf?.canInsertDTMF) dtmf.insertDTMF(dtmf.toneBuffer + keys);
    return dtmf?.canInsertDTMF === true;
  }

  close(): void {
    this.cancelRestart?.();
    this.connection.close();
  }

  private async describe(ready?: RTCSessionDescriptionInit): Promise<void> {
    const { connection, role } = this;
    const description = ready ?? (await (role.offers ? connection.createOffer() : connection.createAnswer()));
    // Applying it takes as long as the way to the other end, so the two go side by side.
    this.listener.signal({ type: role.offers ? 'offer' : 'answer', sdp: description.sdp ?? '' });
    await connection.setLocalDescription(description);
  }

  private takeTracks(): void {
    if (this.role.direction === 'sendonly' || this.received.microphone) return;
    this.forEachSection(
      (source, { receiver }) => (this.received = { ...this.received, [source]: receiver.track }),
    );
    this.listener.changed();
  }

  private forEachSection(action: (source: Source, section: RTCRtpTransceiver) => void): void {
    const sections = this.connection.getTransceivers();
    this.role.sources.forEach((source, index) => sections[index] && action(source, sections[index]));
  }

  private followState(): void {
    const { connectionState: state } = this.connection;
    this.cancelRestart?.();
    if (state !== 'connected')
      this.planRestart({ failed: 0, disconnected: PATIENCE_MS }[state as string] ?? RESTART_INTERVAL_MS * 2);
    this.listener.changed();
  }

  private planRestart(delayMs: number): void {
    this.cancelRestart = this.platform.clock.after(delayMs, () => {
      this.restart();
      this.planRestart(RESTART_INTERVAL_MS);
    });
  }

  /** What the other end sends is its user's input. A step that fails leaves the link unconnected, which is noticed. */
  private step(work: () => Promise<unknown>): void {
    this.steps = this.steps.then(work).catch(() => undefined);
  }
}
