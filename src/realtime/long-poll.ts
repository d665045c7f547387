import type { Clock } from '../platform/clock.ts';
import { WireError } from '../protocol/errors.ts';
import { POLL_WAIT_S } from '../protocol/wire.ts';
import { backoffMs, POLL_BACKOFF } from '../rules/backoff.ts';
import { asFailure } from '../rules/failure.ts';
import type { EndpointApi } from './endpoint-api.ts';
import type { ConnectionStatus, Feed, FeedReader } from './feed.ts';

const POLL_RETRY_MS = 5000;
const POLL_FAILURES_BEFORE_RESTART = 3;
const ENDPOINT_FAILURES_BEFORE_UNAVAILABLE = 2;
/** A server that keeps asking us to start over is given the same rest as one that fails. */
const IMMEDIATE_RECOVERIES = 3;

/** The cycle endpoint → subscribe → poll, and its ways back from each failure. */
export class LongPoll implements Feed {
  private step: 'endpoint' | 'subscribe' | 'poll' = 'endpoint';
  private state: ConnectionStatus['state'] = 'connecting';
  /** Each counts from the last poll that succeeded. */
  private failures = { poll: 0, endpoint: 0, recovery: 0 };
  private owesBackfill = false;
  /** While set, the server is asked to answer at once, which shows quickly whether it is there. */
  private isInDoubt = false;
  private interruption = new AbortController();
  private isStopped = false;

  constructor(
    private readonly api: Pick<EndpointApi, 'register' | 'forget' | 'subscribe' | 'poll' | 'markActive'>,
    private readonly clock: Clock,
    private readonly reader: FeedReader,
  ) {
    void this.run();
  }

  check(): void {
    this.isInDoubt = true;
    this.interruption.abort();
  }

  markActive(): void {
    if (this.state === 'online') this.api.markActive().catch(() => undefined);
  }

  stop(): void {
    this.isStopped = true;
    this.interruption.abort();
  }

  private async run(): Promise<void> {
    while (!this.isStopped) {
      const { signal } = (this.interruption = new AbortController());
      try {
        await this.advance(signal);
      } catch (error) {
        const restMs = signal.aborted ? 0 : this.recover(asFailure(error).errorCode);
        if (restMs > 0) await this.clock.sleep(restMs, signal);
      }
    }
  }

  private async advance(signal: AbortSignal): Promise<void> {
    const after = this.reader.cursor();
    if (this.step === 'endpoint') {
      await this.api.register(signal);
      this.step = 'subscribe';
    } else if (this.step === 'subscribe') {
      const { cursor } = await this.api.subscribe(after, signal);
      if (cursor !== after) this.reader.report({ type: 'gap', cursor });
      else if (this.owesBackfill) this.reader.report({ type: 'gap' });
      this.owesBackfill = false;
      this.step = 'poll';
      // After failed polls, only a poll that works proves anything.
      if (!this.isInDoubt) this.setState('online');
    } else {
      const reply = await this.api.poll(after, this.isInDoubt ? 0 : POLL_WAIT_S, signal);
      this.reader.report({
        type: 'events',
        envelopes: reply.eventMessages,
        span: { after, upTo: reply.cursor ?? after },
      });
      this.failures = { poll: 0, endpoint: 0, recovery: 0 };
      this.isInDoubt = false;
      this.setState('online');
    }
  }

  /** Picks the step to go on from, and returns how long to rest first. */
  private recover(errorCode: number | undefined): number {
    const { failures } = this;
    if (errorCode === WireError.NoEndpoint) {
      this.api.forget();
      this.step = 'endpoint';
    } else if (errorCode === WireError.NoSubscription) {
      this.owesBackfill = true;
      this.step = 'subscribe';
    } else if (errorCode !== WireError.PollAgain) {
      return this.fail();
    }
    return ++failures.recovery <= IMMEDIATE_RECOVERIES ? 0 : this.fail();
  }

  private fail(): number {
    const { failures, clock } = this;
    this.isInDoubt = true;
    this.setState('offline');
    if (this.step !== 'poll') {
      if (++failures.endpoint === ENDPOINT_FAILURES_BEFORE_UNAVAILABLE)
        this.reader.report({ type: 'unavailable' });
      return backoffMs(failures.endpoint - 1, POLL_BACKOFF, clock.random());
    }
    if (++failures.poll % POLL_FAILURES_BEFORE_RESTART === 0) {
      this.owesBackfill = true;
      this.step = 'endpoint';
    }
    return Math.min(backoffMs(failures.poll - 1, POLL_BACKOFF, clock.random()), POLL_RETRY_MS);
  }

  private setState(state: ConnectionStatus['state']): void {
    if (state === this.state) return;
    this.state = state;
    this.reader.report({ type: 'status', status: { state, transport: 'poll' } });
  }
}
