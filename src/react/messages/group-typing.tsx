import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { ChatPane } from '../../stores/chat-pane.ts';
import { Avatar } from '../common/avatar.tsx';
import { useStyles } from '../common/use-styles.ts';
import styles from './group-typing.css';
import { listNames } from './names.ts';

const MAX_TYPISTS = 3;

export const GroupTyping = observer(({ pane }: { pane: ChatPane }): ReactElement | undefined => {
  useStyles(styles);
  const { conversation } = pane;
  if (!conversation) return undefined;
  const typists = conversation.typists.unseen;
  const shown = typists.slice(0, MAX_TYPISTS);
  const who = listNames(
    shown.map(({ name }) => name),
    typists.length,
  );
  return (
    <>
      <span className="typists">
        {shown.map(({ id, name }) => (
          <Avatar key={id} id={id} name={name} />
        ))}
      </span>
      <span className="typing-words one-line">
        {typists.length === 1 ? msg(str`${who} is typing`) : msg(str`${who} are typing`)}
      </span>
    </>
  );
});
