import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { Message } from '../../rules/message.ts';
import { flattenToLine } from '../../rules/rich-node.ts';
import { MAX_UNREAD_COUNT } from '../../rules/unread.ts';
import type { Client } from '../../stores/client.ts';
import type { Conversation } from '../../stores/conversation.ts';
import { Avatar } from '../common/avatar.tsx';
import { dayName, timeOfDay } from '../common/dates.ts';
import { standInText } from '../common/stand-in-text.ts';
import { useRichText } from '../common/use-rich-text.ts';

const PREVIEW_LENGTH = 200;

interface RecentRowProps {
  client: Client;
  conversation: Conversation;
  onChoose: (conversationId: string) => void;
}

function Preview({ message, isMine }: { message: Message; isMine: boolean }): ReactElement {
  const text = flattenToLine(useRichText(message)).slice(0, PREVIEW_LENGTH);
  return <bdi>{standInText(message) ?? (isMine ? msg(str`You: ${text}`) : text)}</bdi>;
}

export const RecentRow = observer(({ client, conversation, onChoose }: RecentRowProps): ReactElement => {
  const { id, summary, unreadCount } = conversation;
  const { last } = conversation.timeline;
  const { today } = client.page;
  const isTyping = conversation.typists.names.length > 0;
  return (
    <button
      type="button"
      className={unreadCount > 0 ? 'recent is-unread' : 'recent'}
      part="conversation"
      aria-current={client.chosenId === id}
      onClick={() => onChoose(id)}
    >
      <Avatar id={id} name={summary?.name} />
      <span className="name one-line">
        <bdi>{summary?.name}</bdi>
      </span>
      <span className={isTyping ? 'preview one-line is-typing' : 'preview one-line'}>
        {isTyping
          ? msg('Typing…')
          : last && <Preview message={last} isMine={last.senderId === client.session?.user.id} />}
      </span>
      {last && (
        <time dir="auto" dateTime={new Date(last.id).toISOString()}>
          {last.id >= today ? timeOfDay(last.id) : dayName(last.id, today, 'short')}
        </time>
      )}
      {unreadCount > 0 && (
        <>
          <span className="hidden-text">{msg('Unread:')}</span>
          <span className="count" part="unread">
            {unreadCount < MAX_UNREAD_COUNT ? unreadCount : `${MAX_UNREAD_COUNT - 1}+`}
          </span>
        </>
      )}
    </button>
  );
});
