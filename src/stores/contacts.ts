import { action, makeObservable, observableRef } from 'mobx';
import type { ChatEvent } from '../api/backend.ts';
import type { Contact, ContactChanges, ContactGroup } from '../api/services.ts';
import { byName, mergeContacts } from '../rules/contact-book.ts';
import { asFailure, type RequestFailure } from '../rules/failure.ts';
import type { Face } from '../rules/group.ts';
import { PersistentTask } from './persistent-task.ts';
import type { Feature, Session } from './session.ts';

export type { Contact, ContactGroup };
export type Invite = ContactChanges['invites'][number];

/** A fault that may pass counts as lasting once this many fetches in a row have met it. */
const LASTING_ATTEMPTS = 3;

/** The user's contacts, contact groups, invitations and block list, each by name. A guest's stay empty. */
export class Contacts implements Feature {
  all: Contact[] = [];
  groups: ContactGroup[] = [];
  invites: Invite[] = [];
  blocked: Face[] = [];
  isLoaded: boolean;
  /** A lasting failure. It stays the same object until a fetch works. */
  failure: RequestFailure | undefined = undefined;
  private since: string | undefined;
  private gaps = 0;
  private failedAttempts = 0;
  private readonly task: PersistentTask;

  constructor(private readonly session: Session) {
    this.isLoaded = session.user.isGuest;
    this.task = new PersistentTask(session.tasks, (signal) => this.fetch(signal));
    makeObservable<this, 'take' | 'fail'>(this, {
      all: observableRef,
      groups: observableRef,
      invites: observableRef,
      blocked: observableRef,
      isLoaded: observableRef,
      failure: observableRef,
      take: action,
      fail: action,
    });
    this.backfill();
  }

  find(id: string): Contact | undefined {
    return this.all.find((contact) => contact.id === id);
  }

  hear(event: ChatEvent): void {
    if (event.kind === 'contacts') this.task.request();
  }

  /** The server may have been restored from a backup, which a delta would not show. */
  backfill(): void {
    this.since = undefined;
    this.gaps++;
    if (!this.session.user.isGuest) this.task.request();
  }

  retry(): void {
    this.task.hurry();
    this.backfill();
  }

  private async fetch(signal: AbortSignal): Promise<void> {
    const { since, gaps } = this;
    try {
      const changes = await (await this.session.services()).contacts.changes(since, signal);
      if (gaps === this.gaps) this.since = changes.since;
      this.take(changes);
    } catch (error) {
      if (!signal.aborted && !this.session.tasks.ended.aborted) this.fail(asFailure(error));
      throw error;
    }
  }

  private take({ isWhole, contacts, removedIds, groups, invites, blocked }: ContactChanges): void {
    this.all = mergeContacts(isWhole ? [] : this.all, contacts, removedIds);
    this.groups = groups.toSorted(byName);
    this.invites = invites.toSorted(byName);
    this.blocked = blocked.toSorted(byName);
    this.isLoaded = true;
    this.failure = undefined;
    this.failedAttempts = 0;
  }

  private fail(failure: RequestFailure): void {
    const mayPass = failure.isTransient || failure.status >= 500;
    if (!mayPass || ++this.failedAttempts >= LASTING_ATTEMPTS) this.failure ??= failure;
  }
}
