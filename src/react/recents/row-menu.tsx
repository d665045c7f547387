import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useState, type ReactElement } from 'react';
import type { Conversation } from '../../stores/conversation.ts';
import type { Session } from '../../stores/session.ts';
import { Icon } from '../common/icon.tsx';
import { Menu, MenuItem } from '../kit/menu.tsx';
import { ActionFailure, useAction } from '../kit/use-action.tsx';
import { BELL, TRASH, UNREAD } from '../kit/action-icons.ts';
import { DeleteConversation } from '../people/delete-conversation.tsx';
import { MUTED, PIN, STAR } from '../people/icons.ts';
import { setMark } from '../people/requests.ts';
import type { Anchor } from './use-menu-gestures.ts';

interface RowMenuProps {
  session: Session;
  conversation: Conversation;
  /** Undefined once the menu has closed. What it started goes on, and may yet fail. */
  anchor: Anchor | undefined;
  onClose: () => void;
}

export const RowMenu = observer(({ session, conversation, anchor, onClose }: RowMenuProps): ReactElement => {
  const action = useAction(session);
  const [doomed, setDoomed] = useState<Conversation>();
  const { id, summary, timeline, unreadCount } = conversation;
  const { name = '', isPinned, isFavorite, alertsOff, bookmark = 0 } = summary ?? {};

  function setRead(isRead: boolean): void {
    const title = isRead ? msg('Couldn’t mark it as read') : msg('Couldn’t mark it as unread');
    void action.run({ title, conversationId: id }, async ({ conversations }) => {
      if (!isRead) return conversations.setBookmark(id, timeline.last?.id ?? 0);
      await session.backend.chat.markRead(id, timeline.last?.id ?? 0, session.tasks.ended);
      if (bookmark > 0) await conversations.setBookmark(id, 0);
    });
  }

  return (
    <>
      <ActionFailure action={action} />
      {anchor && (
        <Menu label={msg(str`Options for ${name}`)} anchor={anchor} onClose={onClose}>
          <MenuItem
            icon={PIN}
            label={isPinned ? msg('Unpin') : msg('Pin')}
            onSelect={() => void setMark(action, id, 'pinned', !isPinned)}
          />
          <MenuItem
            icon={STAR}
            label={isFavorite ? msg('Remove from favourites') : msg('Add to favourites')}
            onSelect={() => void setMark(action, id, 'favorite', !isFavorite)}
          />
          <MenuItem
            icon={alertsOff ? BELL : MUTED}
            label={alertsOff ? msg('Unmute') : msg('Mute')}
            onSelect={() => void setMark(action, id, 'muted', !alertsOff)}
          />
          <MenuItem
            icon={unreadCount > 0 ? <Icon name="check" /> : UNREAD}
            label={unreadCount > 0 ? msg('Mark as read') : msg('Mark as unread')}
            onSelect={() => setRead(unreadCount > 0)}
          />
          <hr />
          <MenuItem icon={TRASH} label={msg('Delete')} isDangerous onSelect={() => setDoomed(conversation)} />
        </Menu>
      )}
      {doomed && (
        <DeleteConversation session={session} conversation={doomed} onClose={() => setDoomed(undefined)} />
      )}
    </>
  );
});
