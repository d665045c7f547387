import { action, makeObservable, observable, observableRef } from 'mobx';
import type { Shelf } from '../platform/shelf.ts';
import {
  levelIn,
  NOTIFICATION_SETTINGS,
  withLevel,
  type NotificationLevel,
  type NotificationSetting,
} from '../rules/notification-setting.ts';
import type { Session } from './session.ts';

const CACHE_MS = 3_600_000;
const KEY = 'notificationSettings';

type Options = Partial<Record<string, string>>;

interface CacheEntry {
  value: Options;
  validUntil: number;
  /** The browser's latest change when this was fetched. */
  revision: number | undefined;
}

/** What the user wants to hear of, for messages and for calls. Get it with `session.feature`. */
export class NotificationSettings {
  /** Until this is true, and if the fetch fails, the levels are the defaults. */
  isLoaded = false;
  private options: Options = {};
  /** Choices that are on their way to the server. */
  private readonly pending = observable.map<string, { level: NotificationLevel }>({}, { deep: false });
  private fetching: Promise<void> | undefined;
  private saving: Promise<unknown> = Promise.resolve();
  private readonly shared: Shelf;
  private readonly cache: Shelf;

  constructor(private readonly session: Session) {
    const { platform, user, tasks } = session;
    this.shared = platform.shelf.section(user.id);
    this.cache = platform.tabShelf.section(user.id);
    makeObservable<this, 'options' | 'take' | 'setPending'>(this, {
      isLoaded: observableRef,
      options: observableRef,
      take: action,
      setPending: action,
    });
    tasks.ended.addEventListener(
      'abort',
      this.shared.watch(KEY, () => void this.refresh()),
    );
  }

  level(setting: NotificationSetting): NotificationLevel {
    return this.pending.get(setting)?.level ?? levelIn(this.options[setting]);
  }

  /** Fetches them unless the tab's copy is fresh. It never rejects. */
  refresh(): Promise<void> {
    return (this.fetching ??= this.fetch()
      .catch(() => undefined)
      .finally(() => (this.fetching = undefined)));
  }

  /** Shows at once, and goes back if the server does not take it. */
  async choose(setting: NotificationSetting, level: NotificationLevel): Promise<void> {
    const choice = { level };
    const isLatest = (): boolean => this.pending.get(setting) === choice;
    this.setPending(setting, choice);
    const saved = this.saving.then(() => (isLatest() ? this.save(setting, level) : undefined));
    this.saving = saved.catch(() => undefined);
    await saved.finally(() => isLatest() && this.setPending(setting, undefined));
  }

  private async fetch(): Promise<void> {
    const { clock, ended } = this.session.tasks;
    while (!ended.aborted) {
      const revision = this.shared.get<number>(KEY);
      const entry = this.cache.get<CacheEntry>(KEY);
      if (entry?.value && entry.revision === revision && clock.now() < entry.validUntil)
        return this.take(entry.value);
      const value = await this.download();
      // A change that was made meanwhile may be missing from the answer.
      if (revision === this.shared.get(KEY)) return this.keep(value, revision);
    }
  }

  private async download(): Promise<Options> {
    const { settings } = await this.session.services();
    return settings.options([...NOTIFICATION_SETTINGS], this.session.tasks.ended);
  }

  /** The cached copy would undo what another host has set within the hour. */
  private async save(setting: NotificationSetting, level: NotificationLevel): Promise<void> {
    const options = await this.download();
    const value = withLevel(options[setting], level);
    await (await this.session.services()).settings.setOption(setting, value);
    if (this.session.tasks.ended.aborted) return;
    const revision = this.session.tasks.clock.random();
    this.shared.set(KEY, revision);
    this.keep({ ...options, [setting]: value }, revision);
  }

  private keep(value: Options, revision: number | undefined): void {
    const { clock, ended } = this.session.tasks;
    if (ended.aborted) return;
    this.cache.set(KEY, { value, revision, validUntil: clock.now() + CACHE_MS } satisfies CacheEntry);
    this.take(value);
  }

  private take(options: Options): void {
    this.options = options;
    this.isLoaded = true;
  }

  private setPending(setting: NotificationSetting, choice: { level: NotificationLevel } | undefined): void {
    if (choice) this.pending.set(setting, choice);
    else this.pending.delete(setting);
  }
}
