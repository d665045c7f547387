import { action, makeObservable, observableRef, reaction } from 'mobx';
import type { Roster } from '../api/services.ts';
import type { RequestFailure } from '../rules/failure.ts';
import type { GroupSummary } from '../rules/group.ts';
import { PersistentTask } from './persistent-task.ts';
import type { Feature, Session } from './session.ts';

export type Member = Roster['members'][number];

/** One group's members, kept in step with its summary. */
export class GroupRoster {
  /** Undefined until it has come, and once the user has left. */
  roster: Roster | undefined = undefined;
  private readonly task: PersistentTask;

  constructor(
    private readonly session: Session,
    private readonly id: string,
  ) {
    makeObservable<this, 'take'>(this, { roster: observableRef, take: action });
    this.task = new PersistentTask(session.tasks, async (signal) => {
      if (!this.group?.hasLeft) this.take(await (await session.services()).groups.roster(id, signal));
    });
    reaction(
      () => this.group?.hasLeft || this.group?.version,
      () => this.follow(),
      { signal: session.tasks.ended },
    );
    this.task.request();
  }

  /** Why the last try failed. A fault that may pass is tried again by itself. */
  get failure(): RequestFailure | undefined {
    return this.task.failure;
  }

  retry(): void {
    this.task.hurry();
    this.task.request();
  }

  private get group(): GroupSummary | undefined {
    return this.session.conversations.find(this.id)?.summary?.group;
  }

  private follow(): void {
    if (this.group?.hasLeft) this.take(undefined);
    else if (this.group?.version !== this.roster?.version) this.task.request();
  }

  /** A reply may arrive after the user has left. */
  private take(roster: Roster | undefined): void {
    this.roster = this.group?.hasLeft ? undefined : roster;
  }
}

export class Rosters implements Feature {
  private readonly byId = new Map<string, GroupRoster>();

  constructor(private readonly session: Session) {}

  /** The first call for a group fetches its roster. A view may call it as it draws. */
  of(conversationId: string): GroupRoster {
    const known = this.byId.get(conversationId) ?? new GroupRoster(this.session, conversationId);
    this.byId.set(conversationId, known);
    return known;
  }

  backfill(): void {
    for (const roster of this.byId.values()) roster.retry();
  }
}
