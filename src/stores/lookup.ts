import { action, makeObservable, observableRef, runInAction } from 'mobx';
import type { Clock } from '../platform/clock.ts';
import { asFailure, type RequestFailure } from '../rules/failure.ts';

export const SEARCH_DEBOUNCE_MS = 200;

/** `before` is what was found so far, when more is wanted. */
export type Find<T> = (query: string, signal: AbortSignal, before: T | undefined) => Promise<T>;

/** Asks the server as someone types: once they pause, and heeding only the answer to the latest question. */
export class Lookup<T> {
  /** The latest answer, which stays while the next is awaited. */
  found: { query: string; value: T } | undefined = undefined;
  isBusy = false;
  failure: RequestFailure | undefined = undefined;
  private asked: { query: string; before?: T } = { query: '' };
  private attempt = new AbortController();

  constructor(
    private readonly clock: Clock,
    private readonly find: Find<T>,
  ) {
    makeObservable<this, 'run'>(this, {
      found: observableRef,
      isBusy: observableRef,
      failure: observableRef,
      run: action,
    });
  }

  ask(query: string): void {
    this.asked = { query };
    this.run(query === '' ? 0 : SEARCH_DEBOUNCE_MS);
  }

  more(): void {
    if (this.isBusy || this.found?.query !== this.asked.query) return;
    this.asked = { query: this.found.query, before: this.found.value };
    this.run(0);
  }

  retry(): void {
    this.run(0);
  }

  stop(): void {
    this.attempt.abort();
  }

  private run(delayMs: number): void {
    this.stop();
    this.attempt = new AbortController();
    this.isBusy = true;
    this.failure = undefined;
    void this.fetch(delayMs, this.attempt.signal);
  }

  private async fetch(delayMs: number, signal: AbortSignal): Promise<void> {
    const { query, before } = this.asked;
    if (delayMs > 0) await this.clock.sleep(delayMs, signal);
    if (signal.aborted) return;
    const outcome = await this.find(query, signal, before).then(
      (value) => ({ found: { query, value } }),
      (error: unknown) => ({ failure: asFailure(error) }),
    );
    if (!signal.aborted) runInAction(() => Object.assign(this, outcome, { isBusy: false }));
  }
}
