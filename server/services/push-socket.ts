import { activityArgs, clientFrame, type ClientFrame } from '../../src/protocol/socket-schemas.ts';
import { decodeFrame, encodeFrame, SocketEvent, type Frame } from '../../src/protocol/socket.ts';
import { ACTIVE_TIMEOUT_S } from '../../src/protocol/wire.ts';
import { LIMITS } from './limit-table.ts';
import { PushDelivery } from './push-delivery.ts';
import type { FeedOutlet, PushSources } from './push-feed.ts';
import type { SocketGrant } from './push-tickets.ts';

/** Told to the client in the handshake. Either end gives up after this long without a frame. */
export const SILENCE_LIMIT_S = 70;
export const HEARTBEAT_INTERVAL_MS = 25_000;
/** A client is asked to reconnect this long before its token expires, so that it can do so without a gap. */
export const EXPIRY_NOTICE_MS = 30_000;

/** The reason sent with a WebSocket close, and its code. */
const CLOSE_CODES = {
  goodbye: 1000,
  replaced: 1000,
  'endpoint-gone': 1000,
  shutdown: 1001,
  'session-ended': 1008,
  'token-expired': 1008,
  'bad-frame': 1008,
  silent: 1008,
  'too-many-frames': 1008,
  failed: 1011,
};

export interface Wire extends Pick<FeedOutlet, 'present'> {
  send(text: string): void;
  close(code: number, reason: string): void;
  /** Settles when the connection has ended, for whatever reason. */
  closed: Promise<void>;
}

/** One client's socket: its frames and its deadlines. */
export class PushSocket {
  readonly delivery: PushDelivery;
  /** Settles when the socket has closed and its progress is stored. */
  readonly finished: Promise<void>;
  private state: 'open' | 'draining' | 'closed' = 'open';
  private heardAt: number;
  private heartbeatAt: number;
  private askToReconnectAt: number;
  private lastRequestId = 0;
  private answersDue = 0;
  private frames = { since: 0, count: 0 };

  constructor(
    private readonly sources: PushSources,
    private readonly grant: SocketGrant,
    private readonly wire: Wire,
  ) {
    const { broker, now } = sources.context;
    const lifetimeMs = grant.expiresAt - now();
    this.heardAt = this.heartbeatAt = now();
    this.askToReconnectAt = lifetimeMs > 2 * EXPIRY_NOTICE_MS ? grant.expiresAt - EXPIRY_NOTICE_MS : Infinity;
    this.delivery = new PushDelivery(sources, grant, {
      present: (event, endpoint) => wire.present(event, endpoint),
      nextRequestId: () => ++this.lastRequestId,
      send: (frame) => this.send(frame),
      close: (reason) => this.close(reason),
    });
    const unsubscribe = broker.subscribe(grant.userId, (notice, event) => {
      if (notice.kind === 'news') this.delivery.wake(event);
      if (notice.kind === 'endpoints-changed') this.delivery.followChange(notice.registered);
      if (notice.kind === 'session-ended' && notice.sessionId === grant.sessionId)
        this.close('session-ended');
      if (notice.kind === 'socket-opened' && notice.connectionId === grant.connectionId)
        this.close('replaced');
    });
    this.finished = wire.closed.then(async () => {
      this.state = 'closed';
      unsubscribe();
      await this.delivery.stop();
      await this.delivery.save();
    });
    this.send({ kind: 'connect' });
    this.send({
      kind: 'event',
      id: 1,
      name: SocketEvent.Connected,
      args: [{ ttl: Math.ceil(lifetimeMs / 1000) }],
    });
  }

  /** `text` is undefined for a binary frame. */
  receive(text: string | undefined): void {
    if (this.state === 'closed') return;
    const frame = clientFrame.safeParse(text && decodeFrame(text)).data;
    if (!frame) return this.close('bad-frame');
    // A busy conversation's pushes are not the client's doing, so their answers are free.
    if (frame.kind === 'message' && this.answersDue > 0) this.answersDue--;
    else if (!this.countFrame()) return;
    this.heardAt = this.sources.context.now();
    if (frame.kind === 'disconnect') this.close('goodbye');
    if (frame.kind === 'event') this.handleEvent(frame);
    if (frame.kind === 'message') this.delivery.answer(frame.data.id, frame.data.status);
    this.closeIfDrained();
  }

  /** False if that was one too many, and the socket has been closed. */
  countFrame(): boolean {
    const { limits, now } = this.sources.context;
    if (now() - this.frames.since >= LIMITS.frames.seconds * 1000) this.frames = { since: now(), count: 0 };
    const isAllowed = ++this.frames.count <= limits.most('frames');
    if (!isAllowed) this.close('too-many-frames');
    return isAllowed;
  }

  tick(now: number): void {
    if (this.state !== 'open') return;
    if (now >= this.grant.expiresAt) return this.close('token-expired');
    const waitingSince = Math.min(this.heardAt, this.delivery.oldestUnansweredAt ?? now);
    if (now - waitingSince > SILENCE_LIMIT_S * 1000) return this.close('silent');
    if (now >= this.askToReconnectAt) this.askToReconnect();
    if (now - this.heartbeatAt >= HEARTBEAT_INTERVAL_MS) {
      this.heartbeatAt = now;
      this.send({ kind: 'heartbeat' });
    }
    this.delivery.tick(now);
  }

  /** Pushes no more, and closes once what was pushed has been answered. */
  async drain(): Promise<void> {
    await this.delivery.stop();
    if (this.state !== 'open') return;
    this.state = 'draining';
    this.askToReconnect();
    this.closeIfDrained();
  }

  close(reason: keyof typeof CLOSE_CODES): void {
    if (this.state === 'closed') return;
    this.state = 'closed';
    void this.delivery.stop();
    this.wire.close(CLOSE_CODES[reason], reason);
  }

  private handleEvent({ id, wantsAnswer, name, args }: ClientFrame & { kind: 'event' }): void {
    if (name === SocketEvent.Activity) {
      const activity = activityArgs.safeParse(args).data;
      if (!activity) return this.close('bad-frame');
      this.delivery.activeUntil = activity[0].state === 'active' ? this.heardAt + ACTIVE_TIMEOUT_S * 1000 : 0;
    }
    if (wantsAnswer && id !== undefined) this.send({ kind: 'answer', id });
  }

  private askToReconnect(): void {
    this.askToReconnectAt = Infinity;
    this.send({ kind: 'event', name: SocketEvent.Reconnect, args: [{ target: 'self' }] });
  }

  private closeIfDrained(): void {
    if (this.state === 'draining' && this.delivery.oldestUnansweredAt === undefined) this.close('shutdown');
  }

  private send(frame: Frame): void {
    if (this.sources.context.now() >= this.grant.expiresAt) this.close('token-expired');
    if (frame.kind === 'message') this.answersDue++;
    if (this.state !== 'closed') this.wire.send(encodeFrame(frame));
  }
}
