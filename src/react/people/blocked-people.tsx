import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { Session } from '../../stores/session.ts';
import { Placeholder } from '../common/placeholder.tsx';
import { Sheet } from '../kit/sheet.tsx';
import { ActionFailure, useAction } from '../kit/use-action.tsx';
import { PersonRow } from './person-row.tsx';
import { unblock } from './requests.ts';
import { RowList } from './row-list.tsx';
import { useContacts } from './use-contacts.ts';

interface BlockedPeopleProps {
  session: Session;
  onChoose: (conversationId: string) => void;
  onClose: () => void;
}

export const BlockedPeople = observer(({ session, onChoose, onClose }: BlockedPeopleProps): ReactElement => {
  const action = useAction(session);
  const { blocked } = useContacts(session);
  return (
    <Sheet title={msg('Blocked people')} part="blocked-people" onClose={onClose}>
      <ActionFailure action={action} />
      {blocked.length === 0 ? (
        <Placeholder
          picture="person"
          title={msg('Nobody is blocked')}
          detail={msg('You can block someone from their contact details.')}
        />
      ) : (
        <RowList label={msg('Blocked people')} rows={blocked}>
          {(person, tabIndex) => (
            <div className="person-with-buttons">
              <PersonRow {...{ session, person, tabIndex }} onClick={() => onChoose(person.id)} />
              <button
                type="button"
                className="button"
                tabIndex={tabIndex}
                aria-label={msg(str`Unblock ${person.name}`)}
                onClick={() => unblock(action, person)}
              >
                {msg('Unblock')}
              </button>
            </div>
          )}
        </RowList>
      )}
    </Sheet>
  );
});
