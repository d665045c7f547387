import type { AuthorizedHttp } from '../../api/authorized-http.ts';
import type { Platform } from '../../platform/platform.ts';
import { AFTER_HEADER, MESSAGING_PATH } from '../../protocol/socket.ts';
import type { EventEnvelope } from '../../protocol/wire.ts';
import { newGuid } from '../../rules/random-ids.ts';
import type { ActivityMode, Feed, FeedReader } from '../feed.ts';
import { Acknowledgement, PathListeners } from './path-listeners.ts';
import { PushApi } from './push-api.ts';
import { PushConnection, type PushOwner } from './push-connection.ts';
import { nextSwitchoverState, type SwitchoverEvent, type SwitchoverState } from './switchover-machine.ts';
import { IN_CALL_MODE_MS, SOCKET_TIMERS, type SocketTimers } from './timers.ts';

const FAILURES_BEFORE_UNAVAILABLE = 2;

/** Events by socket. When the server asks for a reconnect, the new connection is made before the old one ends. */
export class SocketTransport implements Feed, PushOwner {
  readonly listeners: PathListeners;
  private state: SwitchoverState = { name: 'Unknown' };
  private first: PushConnection;
  private second: PushConnection | undefined;
  private inCallUntil = 0;

  constructor(
    private readonly http: AuthorizedHttp,
    private readonly platform: Pick<Platform, 'clock' | 'network'>,
    readonly reader: FeedReader,
  ) {
    this.listeners = new PathListeners(platform.clock);
    this.listeners.add(MESSAGING_PATH, ({ body, headers }, answer) => {
      const envelope: EventEnvelope = JSON.parse(body);
      const after = headers[AFTER_HEADER];
      const span = after === undefined ? undefined : { after: Number(after), upTo: envelope.id };
      reader.report({ type: 'events', envelopes: [envelope], span });
      answer(Acknowledgement.Handled);
    });
    this.advance('start');
    this.first = this.connect();
  }

  check(): void {
    this.first.check();
    this.second?.check();
  }

  markActive(mode: ActivityMode): void {
    const { clock } = this.platform;
    const entersCall = mode === 'in-call' && this.inCallUntil <= clock.now();
    if (mode === 'in-call') this.inCallUntil = clock.now() + IN_CALL_MODE_MS;
    // The ping that is planned may be 40 s away.
    if (entersCall) this.check();
    this.first.markActive();
  }

  stop(): void {
    this.advance('stop');
    this.first.stop();
    this.second?.stop();
  }

  timers(): SocketTimers {
    return SOCKET_TIMERS[this.inCallUntil > this.platform.clock.now() ? 'in-call' : 'normal'];
  }

  registered(connection: PushConnection): void {
    if (connection === this.second) {
      this.first.stop();
      this.first = connection;
      this.second = undefined;
      this.advance('second-registered');
    } else {
      this.advance('first-connected');
    }
    this.reader.report({ type: 'status', status: { state: 'online', transport: 'socket' } });
  }

  failed(connection: PushConnection, failures: number): void {
    if (connection !== this.first) return;
    this.advance('first-reconnecting');
    this.reader.report({ type: 'status', status: { state: 'offline', transport: 'socket' } });
    if (failures === FAILURES_BEFORE_UNAVAILABLE) this.reader.report({ type: 'unavailable' });
  }

  reconnectRequired(connection: PushConnection): void {
    if (connection === this.first) this.advance('reconnect-required');
    if (this.state.name === 'Switching') this.second ??= this.connect();
  }

  private advance(event: SwitchoverEvent): void {
    this.state = nextSwitchoverState(this.state, event);
  }

  private connect(): PushConnection {
    const newId = (): string => newGuid(() => this.platform.clock.random());
    return new PushConnection(
      new PushApi(this.http, newId, () => this.timers().fetchMs),
      this.platform,
      this,
    );
  }
}
