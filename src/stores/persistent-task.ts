import { action, makeObservable, observableRef } from 'mobx';
import type { Clock } from '../platform/clock.ts';
import { backoffMs, POLL_BACKOFF } from '../rules/backoff.ts';
import { asFailure, type RequestFailure } from '../rules/failure.ts';

/** A task of one sign-in, which it can hurry or end along with all the others. */
export interface Tasks {
  clock: Clock;
  /** Those that have work left. */
  unfinished: Set<PersistentTask>;
  /** Nothing is fetched before the event stream knows where it starts. */
  ready: Promise<void>;
  ended: AbortSignal;
}

/** Work that, once asked for, is tried until it succeeds or is refused. Asking again meanwhile runs it once more. */
export class PersistentTask {
  isRunning = false;
  /** Why the last try failed. */
  failure: RequestFailure | undefined = undefined;
  private isWanted = false;
  private interruption = new AbortController();

  constructor(
    private readonly tasks: Tasks,
    private readonly work: (signal: AbortSignal) => Promise<void>,
    private readonly onRefused?: (failure: RequestFailure) => void,
  ) {
    makeObservable<this, 'settle'>(this, {
      isRunning: observableRef,
      failure: observableRef,
      settle: action,
    });
  }

  request(): void {
    this.isWanted = true;
    if (!this.isRunning) void this.run();
  }

  /** Drops a wait, or a request that may be stuck on a dead connection, and tries now. */
  hurry(): void {
    this.interruption.abort();
  }

  private async run(): Promise<void> {
    const { clock, unfinished, ready, ended } = this.tasks;
    this.settle(true, undefined);
    unfinished.add(this);
    await ready;
    for (let failures = 0; this.isWanted && !ended.aborted;) {
      const { signal } = (this.interruption = new AbortController());
      this.isWanted = false;
      try {
        await this.work(signal);
        this.settle(true, undefined);
      } catch (error) {
        const failure = asFailure(error);
        if (!signal.aborted) this.settle(true, failure);
        if (!signal.aborted && !failure.isTransient && failure.status < 500) {
          this.onRefused?.(failure);
          continue;
        }
        this.isWanted = true;
        await clock.sleep(backoffMs(failures++, POLL_BACKOFF, clock.random()), signal);
      }
    }
    unfinished.delete(this);
    this.settle(false, this.failure);
  }

  private settle(isRunning: boolean, failure: RequestFailure | undefined): void {
    this.isRunning = isRunning;
    this.failure = failure;
  }
}
