import type { ReactElement } from 'react';
import type { Message } from '../../rules/message.ts';
import { activitySentence } from './activity-sentence.ts';

/** Stands on both sides of a quoted text's number. Users' text is never in the sentence that is split by it. */
const MARK = '\uFFFC';

/** Names keep their own direction, wherever a translation puts them. */
export function ActivityText({
  message,
  myId,
  isFirst,
}: {
  message: Message;
  myId: string;
  isFirst?: boolean;
}): ReactElement {
  const quoted: string[] = [];
  const pieces = activitySentence(
    message,
    myId,
    (text) => MARK + (quoted.push(text) - 1) + MARK,
    isFirst,
  ).split(MARK);
  return (
    <span dir="auto">
      {pieces.map((piece, index) =>
        index % 2 === 0 ? piece : <bdi key={index}>{quoted[Number(piece)]}</bdi>,
      )}
    </span>
  );
}
