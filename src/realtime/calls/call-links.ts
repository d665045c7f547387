import type { CallService, Leg } from '../../api/call-service.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Media, Playback } from '../../platform/media.ts';
import { GATEWAY, type AddressedSignal, type CallView } from '../../rules/call.ts';
import {
  isPoor,
  isSpeaking,
  SAMPLE_INTERVAL_MS,
  SAMPLES_KEPT,
  type LinkSample,
} from '../../rules/link-quality.ts';
import { sampleLink } from './link-sample.ts';
import { PeerLink, type Tracks } from './peer-link.ts';
import { SignalQueue } from './signal-queue.ts';
import { ALL_SOURCES, type Sections, type SparePeer } from './spare-peer.ts';

export interface LinkStatus {
  received: Tracks;
  isConnected: boolean;
  isPoor: boolean;
  isSpeaking: boolean;
  /** Whether our own microphone carries a voice. */
  hearsOwnVoice: boolean;
}

/** By the other party's leg, or `GATEWAY`. */
export type LinkStatuses = ReadonlyMap<string, LinkStatus>;

export type OpenLinks = (
  leg: Leg,
  ended: AbortSignal,
  changed: (statuses: LinkStatuses) => void,
) => CallLinks;

interface Held {
  link: PeerLink;
  samples: LinkSample[];
  playback?: Playback;
}

/** The connections that a call's topology asks of one leg. */
function rolesIn({ topology, parties }: CallView, legId: string): Map<string, Sections> {
  if (topology === 'phone')
    return new Map([[GATEWAY, { offers: true, direction: 'sendrecv', sources: ['microphone'] }]]);
  const ownOrder = parties.find((party) => party.legId === legId)?.order ?? 0;
  const roles = new Map<string, Sections>();
  if (topology === 'room') roles.set(GATEWAY, { offers: true, direction: 'sendonly', sources: ALL_SOURCES });
  for (const { state, legId: peer, order } of parties) {
    if (state !== 'joined' || !peer || peer === legId) continue;
    const isMesh = topology === 'mesh';
    roles.set(peer, {
      offers: isMesh && ownOrder > order,
      direction: isMesh ? 'sendrecv' : 'recvonly',
      sources: ALL_SOURCES,
    });
  }
  return roles;
}

/** All of one leg's media: it keeps the connections that the call needs, plays their sound, and watches their quality. */
export class CallLinks {
  private readonly held = new Map<string, Held>();
  private readonly queue: SignalQueue;
  private tracks: Tracks = {};
  private speakerId: string | undefined;

  constructor(
    private readonly platform: { media: Media; peers: SparePeer; clock: Clock },
    service: CallService,
    private readonly leg: Leg,
    private readonly ended: AbortSignal,
    private readonly changed: (statuses: LinkStatuses) => void,
  ) {
    this.queue = new SignalQueue(service, leg, platform.clock, ended);
    ended.addEventListener('abort', () => this.keepOnly(new Map()));
    void this.watchQuality();
  }

  follow(view: CallView): void {
    const { ice } = view;
    if (!ice || this.ended.aborted) return;
    const roles = rolesIn(view, this.leg.legId);
    this.keepOnly(roles);
    for (const [peer, role] of roles) {
      const link =
        this.held.get(peer)?.link ??
        new PeerLink(this.platform, role, ice, {
          signal: (signal) => this.queue.add({ peer, signal }),
          changed: () => this.report(),
        });
      if (!this.held.has(peer)) this.held.set(peer, { link, samples: [] });
      link.ice = ice;
      link.send(this.tracks);
    }
    this.report();
  }

  /** A call's event always comes before its parties' signals, so one for no known connection is from a leg that has left. */
  receive({ peer, signal }: AddressedSignal): void {
    this.held.get(peer)?.link.receive(signal);
  }

  send(tracks: Tracks): void {
    this.tracks = tracks;
    for (const { link } of this.held.values()) link.send(tracks);
  }

  setSpeaker(deviceId: string | undefined): void {
    this.speakerId = deviceId;
    for (const { playback } of this.held.values()) playback?.setSpeaker(deviceId);
  }

  /** After a change of network. */
  restart(): void {
    for (const { link } of this.held.values()) link.restart();
  }

  sendTones(keys: string): boolean {
    return this.held.get(GATEWAY)?.link.sendTones(keys) ?? false;
  }

  private keepOnly(peers: ReadonlyMap<string, unknown>): void {
    for (const [peer, { link, playback }] of this.held) {
      if (peers.has(peer)) continue;
      link.close();
      playback?.stop();
      this.held.delete(peer);
    }
  }

  private report(): void {
    if (this.ended.aborted) return;
    const statuses = new Map<string, LinkStatus>();
    for (const [peer, held] of this.held) {
      const { link, samples } = held;
      const { received, isConnected } = link;
      held.playback ??= received.microphone && this.platform.media.play(received.microphone);
      held.playback?.setSpeaker(this.speakerId);
      statuses.set(peer, {
        received,
        isConnected,
        isPoor: isPoor(samples),
        isSpeaking: isConnected && isSpeaking(samples, 'remoteLevel'),
        hearsOwnVoice: isSpeaking(samples, 'ownLevel'),
      });
    }
    this.changed(statuses);
  }

  private async watchQuality(): Promise<void> {
    while (!this.ended.aborted) {
      await this.platform.clock.sleep(SAMPLE_INTERVAL_MS, this.ended);
      const connected = [...this.held.values()].filter(({ link }) => link.isConnected);
      await Promise.allSettled(
        connected.map(async (held) => {
          held.samples = [...held.samples, await sampleLink(held.link.connection)].slice(-SAMPLES_KEPT);
        }),
      );
      if (connected.length > 0) this.report();
    }
  }
}
