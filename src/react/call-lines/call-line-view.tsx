import type { ReactElement } from 'react';
import type { Message } from '../../rules/message.ts';
import { fullDate, timeOfDay } from '../common/dates.ts';
import { Icon } from '../common/icon.tsx';
import { useStyles } from '../common/use-styles.ts';
import styles from './call-lines.css';
import { callSentence } from './call-sentence.ts';

const PHONE =
  'M6.2 3.5h2.6L10.5 8 8.3 9.6a12 12 0 0 0 6.1 6.1l1.6-2.2 4.5 1.7v2.6a2.7 2.7 0 0 1-2.9 2.7A15.2 15.2 0 0 1 3.5 6.4a2.7 2.7 0 0 1 2.7-2.9';

interface CallLineProps {
  message: Message;
  myId: string;
  isGroup: boolean;
}

/** For a preview. */
export function CallWords({ message, myId, isGroup }: CallLineProps): string {
  return callSentence(message, myId, isGroup).words;
}

export function CallLineView({ message, myId, isGroup }: CallLineProps): ReactElement {
  useStyles(styles);
  const { words, isMissed } = callSentence(message, myId, isGroup);
  return (
    <span
      className={isMissed ? 'call-line is-missed' : 'call-line'}
      part={isMissed ? 'call-line missed' : 'call-line'}
    >
      <Icon path={PHONE} />
      {words}
      <time dir="auto" dateTime={new Date(message.id).toISOString()} title={fullDate(message.id)}>
        {timeOfDay(message.id)}
      </time>
    </span>
  );
}
