import { action, makeObservable, observable } from 'mobx';
import { ActionCode, type Problem } from '../rules/problem.ts';
import { PersistentTask } from './persistent-task.ts';
import type { Session } from './session.ts';

/** The conversations that join codes and e-mail addresses have turned out to mean. */
export class ResolvedTargets {
  readonly ids = observable.map<string, string>();
  readonly problems = observable.map<string, Problem>({}, { deep: false });
  private readonly asked = new Set<string>();

  constructor(private readonly session: Session) {
    makeObservable(this, { settle: action, lookUpAgain: action });
  }

  lookUp(address: string): void {
    if (this.asked.has(address)) return;
    this.asked.add(address);
    new PersistentTask(
      this.session.tasks,
      async (signal) => {
        const { directory } = await this.session.services();
        this.settle(address, (await directory.byEmail(address, signal))?.id);
      },
      action(({ status, message: detail }) =>
        this.problems.set(address, { kind: 'refused', status, detail, code: ActionCode.FetchContact }),
      ),
    ).request();
  }

  lookUpAgain(address: string): void {
    this.problems.delete(address);
    if (!this.ids.has(address)) this.asked.delete(address);
    this.lookUp(address);
  }

  settle(key: string, conversationId: string | undefined): void {
    const kind = this.session.user.isGuest ? 'closed-to-guests' : 'unknown-person';
    if (conversationId) this.ids.set(key, conversationId);
    else this.problems.set(key, { kind, name: key });
  }
}
