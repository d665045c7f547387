import { msg } from '@lit/localize';
import { reaction } from 'mobx';
import type { RequestFailure } from '../../rules/failure.ts';
import { ActionCode } from '../../rules/problem.ts';
import { Contacts } from '../../stores/contacts.ts';
import type { Session } from '../../stores/session.ts';
import { causeText } from '../kit/cause-text.ts';

/** Tells the page of a lasting failure once, however many views show the contacts. */
class FailureReport {
  constructor(session: Session) {
    const contacts = session.feature(Contacts);
    const report = (failure: RequestFailure): void => {
      const words = { title: msg('Couldn’t load your contacts'), detail: causeText(failure) };
      session.emit({
        type: 'problem',
        problem: { kind: 'failed', code: ActionCode.FetchContacts, ...words },
      });
    };
    reaction(
      () => contacts.failure,
      (failure) => failure && report(failure),
      { signal: session.tasks.ended },
    );
  }
}

export function useContacts(session: Session): Contacts {
  session.feature(FailureReport);
  return session.feature(Contacts);
}
