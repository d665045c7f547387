import { msg, str } from '@lit/localize';
import type { ReactElement } from 'react';
import type { Invite } from '../../stores/contacts.ts';
import type { Session } from '../../stores/session.ts';
import { Icon } from '../common/icon.tsx';
import type { Action } from '../kit/use-action.tsx';
import { PersonRow } from './person-row.tsx';
import { answerInvitation } from './requests.ts';

interface InviteRowProps {
  session: Session;
  invite: Invite;
  action: Action;
  tabIndex: number;
  onClick: () => void;
}

export function InviteRow({ invite, action, ...row }: InviteRowProps): ReactElement {
  return (
    <div className="person-with-buttons" part="invitation">
      <PersonRow {...row} person={invite} detail={invite.greeting || undefined} />
      <button
        type="button"
        className="button primary"
        tabIndex={row.tabIndex}
        aria-label={msg(str`Accept ${invite.name}`)}
        onClick={() => answerInvitation(action, invite, 'accept')}
      >
        {msg('Accept')}
      </button>
      <button
        type="button"
        className="icon-button"
        tabIndex={row.tabIndex}
        title={msg('Decline')}
        aria-label={msg(str`Decline ${invite.name}`)}
        onClick={() => answerInvitation(action, invite, 'decline')}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}
