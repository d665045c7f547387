import { action, makeObservable, observableRef } from 'mobx';
import type { Cancel, Clock } from '../platform/clock.ts';
import type { Page, PageStatus } from '../platform/page.ts';
import { startOfDay } from '../rules/calendar.ts';

/** The page's status and the date, as observables. */
export class PageState {
  status: PageStatus;
  /** Last midnight. Labels such as "Today" are drawn from it, so they change when the day does. */
  today = 0;
  private cancelMidnight: Cancel | undefined;
  private readonly unwatch: Cancel;

  constructor(
    private readonly page: Page,
    private readonly clock: Clock,
  ) {
    this.status = page.status();
    this.update();
    makeObservable<this, 'update'>(this, { status: observableRef, today: observableRef, update: action });
    this.unwatch = page.watch(() => this.update());
  }

  get hasAttention(): boolean {
    return this.status.isVisible && this.status.isFocused;
  }

  dispose(): void {
    this.unwatch();
    this.cancelMidnight?.();
  }

  private update(): void {
    const now = this.clock.now();
    this.status = this.page.status();
    this.today = startOfDay(now);
    this.cancelMidnight?.();
    this.cancelMidnight = this.clock.after(startOfDay(now, 1) - now, () => this.update());
  }
}

/** Any event that took nothing away. An `online` event changes no flag on a page that was loaded offline. */
export function isWaking(status: PageStatus, before: PageStatus): boolean {
  const flags = ['isOnline', 'isVisible', 'isFocused'] as const;
  return status.isOnline && flags.every((flag) => status[flag] || !before[flag]);
}
