import type { EndpointKey } from '../storage/endpoints.ts';
import { findSessionUser } from '../storage/sessions.ts';
import type { Attendance } from './attendance.ts';
import type { Context } from './context.ts';
import { noSubscription, type Endpoints } from './endpoints.ts';
import { EVENTS_PER_READ, type EventLog } from './event-log.ts';
import { isWithin } from './identity/confinement.ts';
import { SessionWatch } from './identity/session-watch.ts';
import { endsBatchForOlderClients, interestIn, type DeliveredEvent } from './interest.ts';
import { CAPS } from './limit-table.ts';
import { Refusal } from './refusal.ts';
import { signInEnded } from './sessions.ts';
import type { SignalBoard } from './signal-board.ts';

export interface PollRequest {
  endpoint: EndpointKey;
  sessionId: string;
  /** The last event that the client has. Without it, the server remembers, and hands out each event once. */
  cursor: number | undefined;
  waitMs: number;
  /** Aborts when the client has gone. */
  signal: AbortSignal;
}

export interface PollResult {
  events: DeliveredEvent[];
  cursor: number;
  takesMessageUpdates: boolean;
}

export class LongPoll {
  /** For each user, the functions that end a waiting poll. */
  private readonly waiting = new Map<string, Set<() => void>>();
  private isDraining = false;
  private readonly watch: SessionWatch;

  constructor(
    private readonly context: Context,
    private readonly endpoints: Endpoints,
    private readonly eventLog: EventLog,
    private readonly signals: SignalBoard,
    private readonly attendance: Attendance,
  ) {
    this.watch = new SessionWatch(context);
  }

  get pollCount(): number {
    return [...this.waiting.values()].reduce((count, { size }) => count + size, 0);
  }

  async poll(request: PollRequest): Promise<PollResult> {
    const { userId } = request.endpoint;
    const polls = this.waiting.get(userId) ?? new Set();
    if (polls.size >= CAPS.pollsPerUser) throw new Refusal(429, 'Too many polls are open at once.', 429, 1);

    const wait = {
      isOver: this.isDraining || request.waitMs === 0,
      isRevoked: false,
      isOutdated: false,
      wake: (): void => {},
    };
    const end = (): void => {
      wait.isOver = true;
      wait.wake();
    };
    const timer = setTimeout(end, request.waitMs);
    const unsubscribe = this.context.broker.subscribe(userId, (notice) => {
      wait.isRevoked ||= notice.kind === 'session-ended' && notice.sessionId === request.sessionId;
      wait.isOutdated ||= notice.kind === 'endpoints-changed';
      wait.wake();
    });
    request.signal.addEventListener('abort', end);
    this.waiting.set(userId, polls.add(end));
    const leave = this.attendance.arrive(userId, request.endpoint.id);
    const release = this.watch.hold(userId, request.sessionId);
    try {
      const holder = await findSessionUser(this.context.database.db, request.sessionId, this.context.now());
      wait.isRevoked ||= !holder;
      for (let { cursor } = request; ;) {
        // Armed before the read, so news that comes during it is not missed.
        const woken = new Promise<void>((resolve) => (wait.wake = resolve));
        if (wait.isRevoked) throw signInEnded();
        wait.isOutdated = false;
        const batch = await this.collect(
          { ...request, cursor },
          holder?.confinedTo ?? undefined,
          () => wait.isOutdated,
        );
        if (!batch) continue;
        const { result, hasMore } = batch;
        if (result.events.length > 0 || wait.isOver) return result;
        if (cursor !== undefined) cursor = result.cursor;
        if (!hasMore) await woken;
      }
    } finally {
      leave();
      release();
      clearTimeout(timer);
      unsubscribe();
      polls.delete(end);
      if (polls.size === 0) this.waiting.delete(userId);
    }
  }

  /** Answers every waiting poll now, and holds no more. */
  drain(): void {
    this.isDraining = true;
    for (const polls of this.waiting.values()) for (const end of polls) end();
  }

  /** Undefined if the subscription may have changed while the log was read. */
  private async collect(
    request: PollRequest,
    confinedTo: string | undefined,
    isOutdated: () => boolean,
  ): Promise<{ result: PollResult; hasMore: boolean } | undefined> {
    const endpoint = await this.endpoints.subscription(request.endpoint);
    const from = request.cursor ?? endpoint.cursor;
    const nothing = { events: [], cursor: from, takesMessageUpdates: endpoint.takesMessageUpdates === 1 };
    const isOfInterest = interestIn(endpoint);
    const isWanted: typeof isOfInterest = (event) => isWithin(confinedTo, event) && isOfInterest(event);
    const whole = await this.eventLog.read(endpoint.userId, from, EVENTS_PER_READ, isWanted);
    if (isOutdated()) return undefined;
    if (!whole) throw noSubscription();
    const last = endpoint.takesMessageUpdates ? undefined : whole.events.find(endsBatchForOlderClients);
    const slice = last ? { events: whole.events.filter(({ id }) => id <= last.id), cursor: last.id } : whole;
    // Kept so that subscribing again does not replay what this client already has.
    if (from > endpoint.cursor) {
      await this.endpoints.advance(endpoint, endpoint.cursor, from);
    }
    // Events handed to a client that has gone would count as delivered.
    if (request.signal.aborted) return { result: nothing, hasMore: false };
    if (request.cursor === undefined && slice.cursor > from) {
      const isOurs = await this.endpoints.advance(endpoint, from, slice.cursor);
      if (!isOurs) return { result: nothing, hasMore: true };
    }
    const hasMore = last !== undefined || slice.cursor - from === EVENTS_PER_READ;
    // Signals are newer than anything in the log, so they wait until the reader has caught up.
    const signals = hasMore ? [] : this.signals.take(endpoint.userId, endpoint.id, isWanted);
    const events = [...slice.events.filter(isWanted), ...signals];
    return { result: { ...nothing, events, cursor: slice.cursor }, hasMore };
  }
}
