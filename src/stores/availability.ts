import { when } from 'mobx';
import type { NotificationSetting } from '../rules/notification-setting.ts';
import type { UserFacts } from '../rules/notification.ts';
import { NotificationSettings } from './notification-settings.ts';
import type { Session } from './session.ts';

/** A notification waits no longer than this for the settings and the user's own presence. */
const PATIENCE_MS = 6000;

/** Whether the user may be disturbed, by a message or by a call. Get it with `session.feature`. */
export class Availability {
  private readonly settings: NotificationSettings;
  private readonly firstAnswers: Promise<unknown>;

  constructor(private readonly session: Session) {
    const { user, presences, tasks } = session;
    this.settings = session.feature(NotificationSettings);
    if (!user.isGuest) tasks.ended.addEventListener('abort', presences.watch(user.id));
    const presence = when(() => user.isGuest || presences.of(user.id) !== undefined);
    this.firstAnswers = this.patiently(Promise.all([presence, this.settings.refresh()]));
  }

  /** Resolves once `facts` can be relied on, or has been waited for long enough. */
  async settled(): Promise<void> {
    await this.firstAnswers;
    const refreshed = this.settings.refresh();
    // After a failure the defaults stand, and no notification waits for the next try.
    if (this.settings.isLoaded) await this.patiently(refreshed);
  }

  facts(setting: NotificationSetting): UserFacts {
    const presence = this.session.presences.of(this.session.user.id);
    return {
      level: this.settings.level(setting),
      hasDesktopNearby: presence?.hasDesktopNearby ?? false,
      isBusy: presence?.status === 'Busy',
    };
  }

  private patiently(work: Promise<unknown>): Promise<void> {
    const done = new AbortController();
    void work.then(() => done.abort());
    const { clock, ended } = this.session.tasks;
    return clock.sleep(PATIENCE_MS, AbortSignal.any([done.signal, ended]));
  }
}
