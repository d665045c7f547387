import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useState, type ReactElement } from 'react';
import { isBotId, isGuestId } from '../../rules/ids.ts';
import type { Member } from '../../stores/rosters.ts';
import type { Session } from '../../stores/session.ts';
import { Avatar } from '../common/avatar.tsx';
import { Icon } from '../common/icon.tsx';
import { presenceText, usePresence } from '../common/use-presence.ts';
import { Menu } from '../kit/menu.tsx';
import { MORE } from '../people/icons.ts';

interface MemberRowProps {
  session: Session;
  member: Member;
  /** The items of its menu. With none, the row is not a button. */
  choices: ReactElement[];
}

function tagOf({ id, role }: Member): string | undefined {
  if (isBotId(id)) return msg('Bot');
  if (isGuestId(id)) return msg('Guest');
  return role === 'admin' ? msg('Admin') : undefined;
}

export const MemberRow = observer(({ session, member, choices }: MemberRowProps): ReactElement => {
  const [anchor, setAnchor] = useState<Element>();
  const { id, name, role } = member;
  const isMe = id === session.user.id;
  const presence = usePresence(session, id);
  const status = isMe ? msg('You') : presence && presenceText(presence);
  const tag = tagOf(member);
  if (anchor && choices.length === 0) setAnchor(undefined);
  const content = (
    <>
      <Avatar id={id} name={name} presence={presence} />
      <span className="member-name one-line">
        <bdi>{name}</bdi>
        {status && <small>{status}</small>}
      </span>
      {tag && <span className={role === 'admin' ? 'member-tag is-admin' : 'member-tag'}>{tag}</span>}
    </>
  );
  return (
    <li part="member">
      {choices.length === 0 ? (
        <div className="group-row">{content}</div>
      ) : (
        <button
          type="button"
          className="group-row"
          aria-haspopup="menu"
          aria-expanded={anchor !== undefined}
          onClick={({ currentTarget }) => setAnchor(anchor ? undefined : currentTarget)}
        >
          {content}
          <Icon path={MORE} />
        </button>
      )}
      {anchor && (
        <Menu label={name} anchor={anchor} onClose={() => setAnchor(undefined)}>
          {choices}
        </Menu>
      )}
    </li>
  );
});
