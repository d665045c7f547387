import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useEffect, useState, type ReactElement } from 'react';
import type { RequestFailure } from '../../rules/failure.ts';
import { InvitationLookup } from '../../stores/invitation.ts';
import type { Session } from '../../stores/session.ts';
import { Loading, Placeholder } from '../common/placeholder.tsx';
import { useFocusRelay } from '../kit/use-focus-relay.ts';
import { describeProblem } from '../problem-text.ts';
import { JoinForm } from './join-form.tsx';
import { joinRefusal } from './join-refusal.ts';

interface JoinGateProps {
  session: Session;
  code: string;
  /** The user was in the group on this page, so the link is not tried until they ask. */
  hasLeft: boolean;
}

/** Stands in for the transcript until a join link has let the user in. */
export const JoinGate = observer(({ session, code, hasLeft }: JoinGateProps): ReactElement => {
  const [lookup] = useState(() => new InvitationLookup(session, code));
  const [isWanted, setWanted] = useState(!hasLeft);
  const [refusal, setRefusal] = useState<RequestFailure>();
  useEffect(() => (isWanted ? lookup.ask() : undefined), [lookup, isWanted]);

  const { invitation } = lookup;
  const failure = refusal ?? lookup.failure;
  const { code: errorCode = 0, title, detail = '' } = failure ? joinRefusal(failure) : {};
  useEffect(() => {
    if (title) session.emit({ type: 'problem', problem: { kind: 'failed', code: errorCode, title, detail } });
  }, [session, errorCode, title, detail]);

  function tryAgain(): void {
    setRefusal(undefined);
    lookup.ask();
  }
  const button = (label: string, onClick: () => void): ReactElement => (
    <button type="button" className="action" onClick={onClick}>
      {label}
    </button>
  );
  function content(): ReactElement {
    if (!isWanted)
      return (
        <Placeholder key="left" picture="lock" {...describeProblem({ kind: 'left' }, '')}>
          {button(msg('Join again'), () => setWanted(true))}
        </Placeholder>
      );
    if (title)
      return (
        <Placeholder
          picture={failure?.isTransient ? 'offline' : 'lock'}
          title={title}
          detail={detail}
          role="alert"
        >
          {button(msg('Try again'), tryAgain)}
        </Placeholder>
      );
    if (!invitation) return <Loading label={msg('Opening the link…')} />;
    return (
      <JoinForm
        {...{ session, code, invitation }}
        onJoined={(id) => lookup.enter(id)}
        onRefused={setRefusal}
      />
    );
  }

  return (
    <div ref={useFocusRelay()} className="body">
      {content()}
    </div>
  );
});
