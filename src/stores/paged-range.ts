import { action, makeObservable, observableRef } from 'mobx';
import type { Slice, SliceRequest } from '../api/backend.ts';
import type { RequestFailure } from '../rules/failure.ts';
import { PersistentTask, type Tasks } from './persistent-task.ts';

export const LARGE_PAGE_SIZE = 200;
/** After a very long gap, the older part of the range is dropped instead of being fetched again. */
const MAX_REFRESH_PAGES = 10;

export interface RangeSource<T> {
  pageSize: number;
  fetch(request: SliceRequest, signal: AbortSignal): Promise<Slice<T>>;
  /** An item's place in the list. Higher is newer. */
  position(item: T): number;
  /** Called before a refresh is fetched. What it returns is called with the result. */
  beginRefresh(): (items: T[]) => void;
  addOlder(items: T[]): void;
}

/** The newest part of a long list, loaded without holes from the top down to `floor`. */
export class PagedRange<T> {
  /** Infinity until the first page has come, and 0 once the whole list has. */
  floor = Infinity;
  private older: string | undefined;
  /** `older` is the size of the page that is wanted, or 0. */
  private wants = { refresh: false, older: 0 };
  /** One task does both, so that a page and a refresh never cross. */
  private readonly task: PersistentTask;

  constructor(
    tasks: Tasks,
    private readonly source: RangeSource<T>,
  ) {
    this.task = new PersistentTask(tasks, (signal) => this.work(signal));
    makeObservable<this, 'accept'>(this, { floor: observableRef, accept: action });
  }

  get isLoaded(): boolean {
    return this.floor !== Infinity;
  }

  get isComplete(): boolean {
    return this.floor === 0;
  }

  get isLoading(): boolean {
    return this.task.isRunning;
  }

  get failure(): RequestFailure | undefined {
    return this.task.failure;
  }

  /** Loads the first page, or fetches again all that has been loaded. */
  refresh(): void {
    this.wants.refresh = true;
    this.task.request();
  }

  loadOlder(size = this.source.pageSize): void {
    if (this.older === undefined || this.wants.older) return;
    this.wants.older = size;
    this.task.request();
  }

  retry(): void {
    this.task.hurry();
    this.task.request();
  }

  private async work(signal: AbortSignal): Promise<void> {
    if (this.wants.refresh) {
      this.wants.refresh = false;
      await this.fetchAgain(signal).catch((error: unknown) => {
        this.wants.refresh = true;
        throw error;
      });
    }
    if (this.wants.older && this.older !== undefined) {
      const slice = await this.source.fetch({ from: this.older, size: this.wants.older }, signal);
      this.wants.older = 0;
      // Whoever hears of this page may ask for the next at once.
      return this.accept(slice, (items) => this.source.addOlder(items));
    }
    this.wants.older = 0;
  }

  private async fetchAgain(signal: AbortSignal): Promise<void> {
    const { source } = this;
    const deliver = source.beginRefresh();
    const size = this.isLoaded ? LARGE_PAGE_SIZE : source.pageSize;
    const whole: Slice<T> = { items: [], older: undefined };
    for (let pages = 0; pages < MAX_REFRESH_PAGES; pages++) {
      const slice = await source.fetch({ from: whole.older, size }, signal);
      whole.items.push(...slice.items);
      whole.older = slice.older;
      if (this.floorOf(slice) <= this.floor) break;
    }
    this.accept(whole, deliver);
  }

  private floorOf({ items, older }: Slice<T>): number {
    const oldest = items.at(-1);
    return older === undefined || oldest === undefined ? 0 : this.source.position(oldest);
  }

  private accept(slice: Slice<T>, deliver: (items: T[]) => void): void {
    this.older = slice.older;
    this.floor = this.floorOf(slice);
    deliver(slice.items);
  }
}
