import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import { isThreadId } from '../../rules/ids.ts';
import { markedExcerpt } from '../../rules/matches.ts';
import type { MessageHit } from '../../stores/chat-search.ts';
import { Avatar } from '../common/avatar.tsx';
import { MarkedText } from '../people/marked-text.tsx';
import { Sender, usePlainLine } from './preview.tsx';
import type { RowContext } from './recent-row.tsx';
import { RowTime } from './row-time.tsx';

interface HitRowProps {
  context: RowContext;
  hit: MessageHit;
  terms: string[];
  tabIndex: number;
}

export const HitRow = observer(
  ({ context: { client, session, onChoose }, hit, terms, tabIndex }: HitRowProps): ReactElement => {
    const { conversationId: id, conversationName: name, message } = hit;
    const text = usePlainLine(message);
    return (
      <button
        type="button"
        className="recent"
        part="hit"
        tabIndex={tabIndex}
        onClick={() => onChoose(id, message.id)}
      >
        <Avatar id={id} name={name} group={session.conversations.find(id)?.summary?.group} />
        <span className="recent-line">
          <span className="name one-line">
            <bdi>{name}</bdi>
          </span>
          <RowTime time={message.id} today={client.page.today} />
        </span>
        <span className="recent-line">
          <span className="preview one-line">
            <Sender message={message} myId={session.user.id} isGroup={isThreadId(id)} />
            <MarkedText stretches={markedExcerpt(text, terms)} />
          </span>
        </span>
      </button>
    );
  },
);
