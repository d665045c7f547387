import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';
import { useContacts } from './use-contacts.ts';

/** An invitation that came without a message has no row in the recents, so the way to it is marked. */
export const InvitationBadge = observer(
  ({ id, session }: { id: string; session: Session }): ReactElement | undefined => {
    const { length } = useContacts(session).invites;
    return length === 0 ? undefined : (
      <span id={id} className="count invitation-count" part="invitations">
        <span className="hidden-text">{msg('Invitations:')}</span> {length}
      </span>
    );
  },
);
