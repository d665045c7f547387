import { action, compareStructural, makeObservable, observableRef, reaction } from 'mobx';
import type { Cancel } from '../platform/clock.ts';
import type { Notifier, NotifierPermission, SystemNotification } from '../platform/notifier.ts';
import type { Session } from './session.ts';

/** In the browser's storage. The site may hold the permission for reasons of its own, so ours can be switched off. */
const OFF_KEY = 'systemNotificationsOff';
/** Time for a tab that the user is looking at to claim the notification, which then stays a toast. */
const HEAD_START_MS = 400;

export interface SystemRequest {
  /** Grows from one notification to the next, and is the same in each tab. */
  serial: number;
  /** Observable: while the notification is up, it follows. */
  content: () => SystemNotification;
  open: () => void;
  ended: AbortSignal;
}

/** The operating system's notifications, shown by one tab when none has attention. Get it with `session.feature`. */
export class SystemNotifications {
  /** Undefined until the code for it has come. */
  permission: NotifierPermission | undefined = undefined;
  private isSwitchedOff = false;
  private notifier: Notifier | undefined;

  constructor(private readonly session: Session) {
    const { platform, tasks } = session;
    makeObservable<this, 'isSwitchedOff' | 'update'>(this, {
      permission: observableRef,
      isSwitchedOff: observableRef,
      update: action,
    });
    tasks.ended.addEventListener(
      'abort',
      platform.shelf.watch(OFF_KEY, () => this.update()),
    );
    void this.load();
  }

  get isOn(): boolean {
    return this.permission === 'granted' && !this.isSwitchedOff;
  }

  /** Call it during a click, since it may ask for the permission. */
  async switch(isOn: boolean): Promise<void> {
    this.session.platform.shelf.set(OFF_KEY, isOn ? undefined : true);
    if (isOn && this.permission === 'default') await this.notifier?.ask();
    this.update();
  }

  /** `mark` keeps one kind's serials apart from another's. */
  async offer(mark: string, request: SystemRequest): Promise<void> {
    const { clock, page, tabs } = this.session.platform;
    const hasAttention = (): boolean => page.status().isVisible && page.status().isFocused;
    await this.load();
    if (!this.isOn) return;
    if (!hasAttention()) await clock.sleep(HEAD_START_MS, request.ended);
    const isOurs = await tabs.raise(mark, request.serial, 0);
    if (isOurs && !hasAttention() && !request.ended.aborted) this.show(request);
  }

  private show({ content, open, ended }: SystemRequest): void {
    let takeDown: Cancel | undefined;
    const stop = reaction(
      content,
      (notification) => {
        takeDown?.();
        takeDown = this.notifier?.show(notification, { click: open, closed: () => stop() });
      },
      { fireImmediately: true, equals: compareStructural, signal: ended },
    );
    ended.addEventListener('abort', () => takeDown?.());
  }

  private async load(): Promise<void> {
    const { platform, tasks } = this.session;
    const notifier = this.notifier ?? (await platform.loadNotifier().catch(() => undefined));
    if (!this.notifier) notifier?.watch(() => this.update(), tasks.ended);
    this.notifier ??= notifier;
    this.update();
  }

  private update(): void {
    this.permission = this.notifier?.permission();
    this.isSwitchedOff = this.session.platform.shelf.get(OFF_KEY) === true;
  }
}
