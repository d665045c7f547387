import type { AddressedSignal } from '../../../src/rules/call.ts';
import { Feed } from './feed.ts';
import { ignore } from './handle.ts';
import { isClosedByBrowser, Leg, type LegContext } from './leg.ts';
import type { RoomKey } from './rooms.ts';
import type { JanusMessage, PluginData } from './session.ts';

/** Microphone, camera and screen. */
const ROOM_SECTIONS = ['audio', 'video', 'video'];

/** One call's room. */
export interface Room {
  key: Promise<RoomKey>;
  legs: Set<RoomLeg>;
  /** Its last leg is over. */
  destroy(): Promise<void>;
}

/** A browser that publishes to a room, and is offered a feed of each other one that does. */
export class RoomLeg extends Leg {
  /** By the leg whose media they carry. */
  readonly #feeds = new Map<string, Feed>();
  readonly #joined: Promise<void>;
  #seat?: RoomKey & Pick<PluginData, 'id' | 'private_id'>;
  #isPublishing = false;

  constructor(
    context: LegContext,
    private readonly room: Room,
    readonly id: string,
  ) {
    super(context, 'videoroom', ROOM_SECTIONS);
    room.legs.add(this);
    this.#joined = this.#join().catch((error: Error) => this.fail(error));
  }

  protected async submit(sdp: string, taken: () => void): Promise<void> {
    await this.#joined;
    await this.handle.ask({ request: 'configure' }, { type: 'offer', sdp });
    taken();
  }

  protected override signalOther({ peer, signal }: AddressedSignal): void {
    this.#feeds.get(peer)?.signal(signal);
  }

  protected onEvent(message: JanusMessage): void {
    if (message.janus === 'hangup') this.end(isClosedByBrowser(message) ? 'hung-up' : 'dropped');
    if (message.janus !== 'webrtcup') return;
    this.#isPublishing = true;
    for (const other of this.room.legs) other.#receive(this);
  }

  protected async tidy(): Promise<void> {
    const { legs } = this.room;
    legs.delete(this);
    await Promise.all([
      ...[...legs].map((other) => other.#dropFeed(this.id)),
      ...[...this.#feeds.keys()].map((peer) => this.#dropFeed(peer)),
      this.handle.detach(),
      legs.size === 0 && this.room.destroy().catch(ignore),
    ]);
  }

  async #join(): Promise<void> {
    const key = await this.room.key;
    const { id, private_id } = await this.handle.ask({ request: 'join', ptype: 'publisher', ...key });
    this.#seat = { ...key, id, private_id };
    for (const other of this.room.legs) this.#receive(other);
  }

  #receive(other: RoomLeg): void {
    if (this.isOver || !this.#seat || other === this || !other.#isPublishing) return;
    if (this.#feeds.has(other.id)) return;
    const { room, pin, private_id } = this.#seat;
    const subscription = { room, pin, private_id, streams: [{ feed: other.#seat?.id }] };
    const feed = new Feed(this.context.session, subscription, {
      signal: (signal) => this.tell(other.id, signal),
      failed: ({ message }) => this.context.warn({ reason: message }, 'A party’s media failed at Janus'),
    });
    this.#feeds.set(other.id, feed);
  }

  async #dropFeed(peer: string): Promise<void> {
    const feed = this.#feeds.get(peer);
    this.#feeds.delete(peer);
    await feed?.close();
  }
}
