import { action, makeObservable, observableRef, when } from 'mobx';
import type { Invitation } from '../api/services.ts';
import type { RequestFailure } from '../rules/failure.ts';
import { PersistentTask } from './persistent-task.ts';
import { ResolvedTargets } from './resolved-targets.ts';
import type { Session } from './session.ts';

/** What a join link leads to. A member is let straight in. */
export class InvitationLookup {
  /** Set only for someone who has yet to join. */
  invitation: Invitation | undefined = undefined;
  private readonly task: PersistentTask;

  constructor(
    private readonly session: Session,
    private readonly code: string,
  ) {
    makeObservable<this, 'take'>(this, { invitation: observableRef, take: action });
    this.task = new PersistentTask(session.tasks, async (signal) => {
      const found = await (await session.services()).groups.invitation(code, signal);
      if (found.isMember) await this.enter(found.conversationId);
      else this.take(found);
    });
  }

  get failure(): RequestFailure | undefined {
    return this.task.failure;
  }

  ask(): void {
    this.take(undefined);
    this.task.hurry();
    this.task.request();
  }

  /** The page may still know the group as one that the user has left, and must not open it as that. */
  async enter(conversationId: string): Promise<void> {
    const { session } = this;
    const known = session.conversations.find(conversationId);
    if (known?.summary?.group?.hasLeft) {
      known.describeAgain();
      await when(() => !known.summary?.group?.hasLeft, { signal: session.tasks.ended });
    }
    if (known?.failure) known.retry();
    session.feature(ResolvedTargets).settle(this.code, conversationId);
  }

  private take(invitation: Invitation | undefined): void {
    this.invitation = invitation;
  }
}
