import { AppId } from '../../src/protocol/socket-schemas.ts';
import type { Registered } from '../adapters/broker.ts';
import { findEndpoint, findEndpointOnConnection } from '../storage/endpoints.ts';
import { findSessionUser } from '../storage/sessions.ts';
import { SEEN_INTERVAL_MS } from './endpoints.ts';
import type { LoggedEvent } from './event-log.ts';
import { PushFeed, type FeedOutlet, type PushSources } from './push-feed.ts';
import type { SocketGrant } from './push-tickets.ts';

export interface DeliveryOutlet extends FeedOutlet {
  close(reason: 'session-ended' | 'endpoint-gone' | 'failed'): void;
}

/** Follows whichever registration points at a connection, and records how far its client has come. */
export class PushDelivery {
  /** When the client's last report of activity lapses. */
  activeUntil = 0;
  private feed: PushFeed | undefined;
  /** A registration that has not been read yet. It may be deleted first, and the client must still learn of that. */
  private expectedId: string | undefined;
  /** The user's endpoints have changed since ours was asked for. */
  private isOutdated = false;
  private state: 'waiting' | 'idle' | 'reading' | 'read-again' | 'stopped' = 'waiting';
  private reading: Promise<void> = Promise.resolve();
  private saving: Promise<void> = Promise.resolve();
  private saved = { at: 0, activeUntil: 0 };
  private sessionCheckedAt = -Infinity;

  constructor(
    private readonly sources: PushSources,
    private readonly grant: SocketGrant,
    private readonly outlet: DeliveryOutlet,
  ) {}

  /** Undefined when every push has been answered. */
  get oldestUnansweredAt(): number | undefined {
    return this.feed?.window.oldestSentAt;
  }

  start(): void {
    if (this.state !== 'waiting') return;
    this.state = 'idle';
    this.wake();
  }

  /** Resolves once a read that is under way has ended. */
  stop(): Promise<void> {
    this.state = 'stopped';
    return this.reading;
  }

  /** `fresh` has just been committed. A client that is up to date gets it with nothing read. */
  wake(fresh?: LoggedEvent): void {
    if (fresh && this.state === 'idle' && this.pushIfNext(fresh)) return;
    if (this.state === 'reading') this.state = 'read-again';
    if (this.state === 'idle') this.reading = this.readUntilIdle();
  }

  followChange(registered: Registered | undefined): void {
    if (registered?.connectionId === this.grant.connectionId) this.expectedId = registered.endpointId;
    this.isOutdated = true;
    this.wake();
  }

  answer(id: number, status: number): void {
    const wasFull = this.feed?.window.room === 0;
    this.feed?.answer(id, status);
    if (wasFull) this.wake();
  }

  /** Called about once a second. */
  tick(now: number): void {
    // The widget keeps its own cursor, so its progress is not worth a write for each message.
    const savesProgress = this.feed?.endpoint.appId !== AppId.Widget;
    if (savesProgress || this.isEndpointStale(now)) void this.save();
    // A command run beside the server ends sessions without the broker hearing of it.
    if (now - this.sessionCheckedAt >= SEEN_INTERVAL_MS) this.wake();
  }

  /** Writes only if there is something new, or to keep the endpoint from expiring. */
  save(): Promise<void> {
    const { feed, activeUntil } = this;
    const { now, log } = this.sources.context;
    const at = now();
    if (feed && (feed.hasUnsavedProgress || this.isEndpointStale(at))) {
      this.saved = { at, activeUntil };
      this.saving = feed
        .save({ seenAt: at, activeUntil })
        .catch((error: unknown) => log.error({ err: error }, 'A socket’s progress was not saved'));
    }
    return this.saving;
  }

  private isEndpointStale(now: number): boolean {
    return this.activeUntil !== this.saved.activeUntil || now - this.saved.at >= SEEN_INTERVAL_MS;
  }

  private async readUntilIdle(): Promise<void> {
    try {
      do {
        this.state = 'reading';
        await this.read();
      } while (this.is('read-again'));
      if (this.is('reading')) this.state = 'idle';
    } catch (error) {
      this.fail(error);
    }
  }

  private pushIfNext(event: LoggedEvent): boolean {
    try {
      return this.feed?.pushIfNext(event) ?? false;
    } catch (error) {
      this.fail(error);
      return false;
    }
  }

  private fail(error: unknown): void {
    this.sources.context.log.error({ err: error }, 'Delivery to a socket failed');
    this.outlet.close('failed');
  }

  /** The compiler cannot see that the state changes during an `await`. */
  private is(state: typeof this.state): boolean {
    return this.state === state;
  }

  private async read(): Promise<void> {
    const { database, now } = this.sources.context;
    const { userId, sessionId, connectionId } = this.grant;
    if (now() - this.sessionCheckedAt >= SEEN_INTERVAL_MS) {
      this.sessionCheckedAt = now();
      if (!(await findSessionUser(database.db, sessionId, now()))) return this.outlet.close('session-ended');
    }
    const id = this.expectedId ?? this.feed?.endpoint.id;
    this.expectedId = undefined;
    this.isOutdated = false;
    const endpoint = await findEndpointOnConnection(database.db, userId, connectionId);
    if (!endpoint) {
      // A client whose endpoint was dropped would otherwise wait for events for ever.
      const isGone = id !== undefined && !(await findEndpoint(database.db, { userId, id }));
      this.feed = undefined;
      if (isGone) this.outlet.close('endpoint-gone');
      return;
    }
    if (this.feed?.endpoint.deliveryId !== endpoint.deliveryId) {
      this.feed = new PushFeed(this.sources, this.outlet, endpoint);
      this.saved = { at: endpoint.seenAt, activeUntil: endpoint.activeUntil };
    }
    const { resources } = endpoint;
    if (!this.is('stopped'))
      await this.feed.fill(
        resources === null ? undefined : { ...endpoint, resources },
        () => this.isOutdated,
      );
  }
}
