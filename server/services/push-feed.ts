import { AFTER_HEADER, SocketEvent, type Frame, type PushedRequest } from '../../src/protocol/socket.ts';
import { updateEndpoint, type EndpointChanges } from '../storage/endpoints.ts';
import type { EndpointRow } from '../storage/schema.ts';
import type { Attendance } from './attendance.ts';
import type { Context } from './context.ts';
import type { Subscription } from './endpoints.ts';
import type { EventLog, LoggedEvent } from './event-log.ts';
import { interestIn, type DeliveredEvent } from './interest.ts';
import { PushWindow } from './push-window.ts';
import { isSignal, type SignalBoard } from './signal-board.ts';

export interface PushSources {
  context: Context;
  eventLog: EventLog;
  signals: SignalBoard;
  attendance: Attendance;
}

export interface FeedOutlet {
  /** Undefined for an event that this kind of client has no form for. */
  present(event: DeliveredEvent, endpoint: EndpointRow): Pick<PushedRequest, 'url' | 'body'> | undefined;
  nextRequestId(): number;
  send(frame: Frame): void;
}

/** One run of delivery down a socket: from a registration's cursor until the next registration. */
export class PushFeed {
  readonly window = new PushWindow();
  /** How far the log has been read. */
  private cursor: number;
  private lastPushedId: number;
  private savedCursor: number;
  /** As the last `fill` was given it. */
  private interest: { subscription: Subscription; isWanted: ReturnType<typeof interestIn> } | undefined;

  constructor(
    private readonly sources: PushSources,
    private readonly outlet: FeedOutlet,
    readonly endpoint: EndpointRow,
  ) {
    this.cursor = this.lastPushedId = this.savedCursor = endpoint.cursor;
  }

  get hasUnsavedProgress(): boolean {
    return this.answeredUpTo !== this.savedCursor;
  }

  /** Pushes until the client has everything, the window is full, or the subscription may have changed. */
  async fill(subscription: Subscription | undefined, isOutdated: () => boolean): Promise<void> {
    this.interest = undefined;
    if (!subscription) return;
    const { eventLog, signals } = this.sources;
    const { userId, id } = subscription;
    const isWanted = interestIn(subscription);
    this.interest = { subscription, isWanted };
    for (let room = this.window.room; room > 0; room = this.window.room) {
      const slice = await eventLog.read(userId, this.cursor, room, isWanted);
      if (isOutdated()) return;
      if (!slice) {
        await this.skipLoss();
        continue;
      }
      const isLast = slice.cursor - this.cursor < room;
      for (const event of slice.events) {
        if (this.window.room === 0) return;
        if (isWanted(event)) this.push(event, subscription);
        this.cursor = event.id;
      }
      this.cursor = slice.cursor;
      if (isLast) break;
    }
    // Signals are newer than anything in the log, so they wait until the reader has caught up.
    for (const signal of signals.take(userId, id, isWanted, this.window.room))
      this.push(signal, subscription);
  }

  /** False if the log has to be read instead. */
  pushIfNext(event: LoggedEvent): boolean {
    const { interest } = this;
    if (!interest || event.id !== this.cursor + 1 || this.window.room === 0) return false;
    if (interest.isWanted(event)) this.push(event, interest.subscription);
    this.cursor = event.id;
    return true;
  }

  answer(id: number, status: number): void {
    const again = this.window.answer(id, status);
    if (again) this.outlet.send({ kind: 'message', data: JSON.stringify(again) });
  }

  /** Writes nothing if a newer registration has taken the endpoint over. */
  async save(changes: EndpointChanges): Promise<void> {
    const { userId, id, deliveryId } = this.endpoint;
    const cursor = (this.savedCursor = this.answeredUpTo);
    await this.sources.context.database.write(({ db }) =>
      updateEndpoint(db, { userId, id, deliveryId }, { cursor, ...changes }),
    );
  }

  private get answeredUpTo(): number {
    return this.window.resumeFrom ?? this.cursor;
  }

  private push(event: DeliveredEvent, endpoint: EndpointRow): void {
    const content = this.outlet.present(event, endpoint);
    if (!content) return;
    const isLogged = !isSignal(event);
    const request: PushedRequest = {
      id: this.outlet.nextRequestId(),
      method: 'POST',
      headers: isLogged ? { [AFTER_HEADER]: String(this.lastPushedId) } : {},
      url: content.url,
      body: content.body,
    };
    this.window.add(request, isLogged ? event.id - 1 : undefined, this.sources.context.now());
    if (isLogged) this.lastPushedId = event.id;
    this.outlet.send({ kind: 'message', data: JSON.stringify(request) });
  }

  /** The next push names the new cursor as its predecessor, so the gap shows there as well. */
  private async skipLoss(): Promise<void> {
    this.cursor = await this.sources.eventLog.startingCursor(this.endpoint.userId, undefined);
    this.lastPushedId = this.cursor;
    const droppedIndicators = [{ tag: 'messaging', etag: String(this.cursor) }];
    this.outlet.send({ kind: 'event', name: SocketEvent.MessageLoss, args: [{ droppedIndicators }] });
  }
}
