import type { Platform } from '../../platform/platform.ts';
import type { PushedRequest } from '../../protocol/socket.ts';
import { backoffMs } from '../../rules/backoff.ts';
import { asFailure } from '../../rules/failure.ts';
import type { FeedReader } from '../feed.ts';
import { Channel } from './channel.ts';
import {
  INITIAL,
  nextConnectionState,
  type ConnectionEvent,
  type ConnectionState,
  type Lease,
} from './connection-machine.ts';
import type { PathListeners } from './path-listeners.ts';
import type { PushApi } from './push-api.ts';
import { REGISTRATION_TTL_S, REREGISTER_BEFORE_EXPIRY_MS, type SocketTimers } from './timers.ts';

export interface PushOwner {
  reader: FeedReader;
  listeners: PathListeners;
  timers(): SocketTimers;
  registered(connection: PushConnection): void;
  failed(connection: PushConnection, failures: number): void;
  reconnectRequired(connection: PushConnection): void;
}

/** Runs the connection machine: does each state's work, and feeds the result back as an event. */
export class PushConnection {
  private state: ConnectionState = INITIAL;
  /** Aborts when the state is left, so nothing that it started can speak for a later one. */
  private work = new AbortController();
  private rest = new AbortController();
  private channel: Channel | undefined;

  constructor(
    private readonly api: PushApi,
    private readonly platform: Pick<Platform, 'clock' | 'network'>,
    private readonly owner: PushOwner,
  ) {
    this.dispatch({ type: 'start' });
  }

  check(): void {
    this.rest.abort();
    if (this.state.name === 'Connected') this.channel?.ping();
  }

  markActive(): void {
    if (this.state.name === 'Connected') this.channel?.markActive();
  }

  stop(): void {
    this.dispatch({ type: 'stop' });
  }

  private dispatch(event: ConnectionEvent): void {
    const previous = this.state;
    const state = nextConnectionState(previous, event);
    if (state === previous) return;
    this.state = state;
    this.work.abort();
    const { signal } = (this.work = new AbortController());
    // The socket stays through a health check, since a request on it would show that it still works.
    if (state.name !== 'Connected' && state.name !== 'CheckingHealth') {
      this.channel?.close();
      this.channel = undefined;
    }
    const hasFailed = state.failures > previous.failures;
    void this.perform(state, hasFailed, signal)
      .catch((error: unknown): ConnectionEvent => {
        const { status, isTransient } = asFailure(error);
        return { type: 'failed', isRefusal: status < 500 && !isTransient };
      })
      .then((result) => result && !signal.aborted && this.dispatch(result));
    if (hasFailed) this.owner.failed(this, state.failures);
    else if (event.type === 'registered') this.owner.registered(this);
  }

  private async perform(
    state: ConnectionState,
    hasFailed: boolean,
    signal: AbortSignal,
  ): Promise<ConnectionEvent | undefined> {
    const { api, owner } = this;
    const { clock } = this.platform;
    if (hasFailed) {
      this.rest = new AbortController();
      const restMs = backoffMs(state.failures - 1, owner.timers().backoff, clock.random());
      await clock.sleep(restMs, AbortSignal.any([signal, this.rest.signal]));
      signal.throwIfAborted();
    }
    switch (state.name) {
      case 'Initial':
        return undefined;
      case 'RetrievingToken':
      case 'UnregisteringRetrievingToken':
        api.assertToken();
        return { type: 'token' };
      case 'Allocating': {
        const allocation = await api.allocate(signal);
        const expiresAt = clock.now() + Number(allocation.ttl) * 1000;
        return { type: 'allocated', lease: { allocation, expiresAt, errors: 0 } };
      }
      case 'Handshaking':
        return { type: 'handshaken', sid: await api.handshake(state.lease.allocation, signal) };
      case 'Connecting':
        this.channel = this.openChannel(state.lease, state.sid);
        await clock.sleep(owner.timers().connectMs, signal);
        return { type: 'socket-lost' };
      case 'Connected':
        return this.register(state, signal);
      case 'CheckingHealth':
        await api.checkHealth(state.lease.allocation, signal);
        return { type: 'healthy', now: clock.now() };
      case 'Unregistering':
        await api.unregister(signal);
        return { type: 'unregistered' };
    }
  }

  private async register(
    { registration, lease }: Extract<ConnectionState, { name: 'Connected' }>,
    signal: AbortSignal,
  ): Promise<ConnectionEvent> {
    const { reader } = this.owner;
    if (registration === 'RetrievingToken') {
      this.api.assertToken();
      return { type: 'token' };
    }
    if (registration === 'Registered') {
      await this.platform.clock.sleep(REGISTRATION_TTL_S * 1000 - REREGISTER_BEFORE_EXPIRY_MS, signal);
      return { type: 'registration-due' };
    }
    const wanted = reader.cursor();
    const { cursor } = await this.api.register(lease.allocation, wanted, signal);
    if (cursor !== wanted) reader.report({ type: 'gap', cursor });
    return { type: 'registered' };
  }

  private openChannel({ allocation }: Lease, sid: string): Channel {
    const { owner } = this;
    const channel: Channel = new Channel(
      this.api.socketUrl(allocation, sid),
      this.platform,
      () => owner.timers(),
      {
        connected: () => this.dispatch({ type: 'connected' }),
        lost: () => this.dispatch({ type: 'socket-lost' }),
        reconnectRequired: () => owner.reconnectRequired(this),
        // Registering again tells us where the log goes on.
        messageLoss: () => this.dispatch({ type: 'registration-due' }),
        request: (request: PushedRequest) => {
          this.dispatch({ type: 'request' });
          const path = request.url.replace(/^.*?\/v4\/f\/[^/]+/, '');
          owner.listeners.dispatch(path, request, owner.timers().requestMs, (response) =>
            channel.respond(response),
          );
        },
      },
    );
    return channel;
  }
}
