import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import type { Face } from '../../rules/group.ts';
import { isBotId, isGuestId, withoutPrefix } from '../../rules/ids.ts';
import { markMatches } from '../../rules/matches.ts';
import type { Session } from '../../stores/session.ts';
import { Avatar } from '../common/avatar.tsx';
import { Icon } from '../common/icon.tsx';
import { presenceText, usePresence } from '../common/use-presence.ts';
import { useStyles } from '../common/use-styles.ts';
import { MarkedText } from './marked-text.tsx';
import styles from './people.css';

interface PersonRowProps extends Pick<ComponentProps<'button'>, 'tabIndex' | 'onClick'> {
  session: Session;
  person: Face;
  /** What was searched for. */
  terms?: readonly string[];
  /** Default: who it is. */
  detail?: string;
  /** Makes it a checkbox. */
  isChosen?: boolean;
  /** At the end of the row's own button. */
  children?: ReactNode;
}

/** Two people may share a name, but never a user name. */
export function whoItIs(id: string): string {
  if (isBotId(id)) return msg('Automated assistant');
  return isGuestId(id) ? msg('Visitor') : withoutPrefix(id);
}

export const PersonRow = observer((props: PersonRowProps): ReactElement => {
  const { session, person, terms = [], detail, isChosen, children, ...button } = props;
  useStyles(styles);
  const presence = usePresence(session, person.id);
  return (
    <button
      type="button"
      className="person-row"
      part="person"
      role={isChosen === undefined ? undefined : 'checkbox'}
      aria-checked={isChosen}
      {...button}
    >
      <Avatar id={person.id} name={person.name} presence={presence} />
      <span className="person-lines">
        <span className="person-name one-line">
          <MarkedText stretches={markMatches(person.name, terms)} />
        </span>
        <span className="person-detail one-line">
          <bdi>{detail ?? whoItIs(person.id)}</bdi>
        </span>
      </span>
      {presence && <span className="hidden-text">{presenceText(presence)}</span>}
      {children}
      {isChosen !== undefined && (
        <span className="person-tick">
          <Icon name="check" />
        </span>
      )}
    </button>
  );
});
