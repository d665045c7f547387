import { action, makeObservable, observable } from 'mobx';
import { PersistentTask } from './persistent-task.ts';
import type { Session } from './session.ts';

/** The pictures that may load: those on the operator's hosts, and those that the reader has asked to see. */
export class AllowedPictures {
  /** Hosts and whole addresses. They are kept here because a row forgets its own state when it is scrolled away. */
  private readonly allowed = observable.set<string>();

  constructor(session: Session) {
    makeObservable<this, 'allow'>(this, { allow: action });
    new PersistentTask(session.tasks, async (signal) =>
      this.allow(await (await session.services()).settings.imageHosts(signal)),
    ).request();
  }

  has({ href, host, hostname }: URL): boolean {
    return [href, host, hostname].some((form) => this.allowed.has(form));
  }

  add({ href }: URL): void {
    this.allow([href]);
  }

  private allow(entries: string[]): void {
    for (const entry of entries) this.allowed.add(entry);
  }
}
