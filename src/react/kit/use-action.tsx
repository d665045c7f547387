import { msg } from '@lit/localize';
import { useState, type ReactElement } from 'react';
import { asFailure, type RequestFailure } from '../../rules/failure.ts';
import { problemCode, problemOf } from '../../rules/problem.ts';
import type { Session } from '../../stores/session.ts';
import { useStyles } from '../common/use-styles.ts';
import { causeText } from './cause-text.ts';
import styles from './kit.css';

type Services = Awaited<ReturnType<Session['services']>>;

export interface Attempt {
  /** What did not happen, such as "Couldn’t rename the group". The cause is added. */
  title: string;
  /** For `swc-error`. Default: from the HTTP status. */
  code?: number | ((failure: RequestFailure) => number);
  conversationId?: string;
}

export interface Action {
  isBusy: boolean;
  /** Why the last run failed, in words. */
  failure: string | undefined;
  /** Resolves to whether it worked. A failure is kept for the view, and told to the page as `swc-error`. */
  run(attempt: Attempt, work: (services: Services) => Promise<unknown>): Promise<boolean>;
  dismiss(): void;
}

/** Something that the user asks of the server, and waits for. */
export function useAction(session: Session): Action {
  const [running, setRunning] = useState(0);
  const [failure, setFailure] = useState<string>();

  function report({ title, code, conversationId }: Attempt, cause: RequestFailure): void {
    const detail = causeText(cause);
    const number = typeof code === 'function' ? code(cause) : (code ?? problemCode(problemOf(cause)));
    setFailure(`${title}. ${detail}`);
    session.emit({
      type: 'problem',
      problem: { kind: 'failed', code: number, title, detail },
      conversationId,
    });
  }

  return {
    isBusy: running > 0,
    failure,
    dismiss: () => setFailure(undefined),
    async run(attempt, work) {
      setFailure(undefined);
      setRunning((count) => count + 1);
      try {
        // A request would wait for the network without a word, and then act long after it was asked for.
        if (!session.platform.page.status().isOnline) throw new Error('Offline');
        await work(await session.services());
        return true;
      } catch (error) {
        if (!session.tasks.ended.aborted) report(attempt, asFailure(error));
        return false;
      } finally {
        setRunning((count) => count - 1);
      }
    },
  };
}

export function ActionFailure({ action }: { action: Action }): ReactElement | undefined {
  useStyles(styles);
  return action.failure === undefined ? undefined : (
    <p className="action-failure" part="error" role="alert" dir="auto">
      <span>{action.failure}</span>
      <button type="button" className="link" onClick={() => action.dismiss()}>
        {msg('Dismiss')}
      </button>
    </p>
  );
}
