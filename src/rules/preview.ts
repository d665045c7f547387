import { isBotId, isGuestId } from './ids.ts';
import type { Message } from './message.ts';

const QUOTE_TAG = /(<\/?quote(?:\s[^<>]*)?>)/i;

/** What its sender wrote, leaving out what they quoted, unless the quote is all there is. */
export function ownWords({ type, content }: Pick<Message, 'type' | 'content'>): string {
  if (type === 'Text') return content;
  let depth = 0;
  const kept = content.split(QUOTE_TAG).filter((part, index) => {
    if (index % 2 === 0) return depth === 0;
    if (!part.endsWith('/>')) depth = part.startsWith('</') ? Math.max(depth - 1, 0) : depth + 1;
    return false;
  });
  return kept.join(' ').trim() || content;
}

/** A person's first name, to leave room for the text. One word of a guest's or a bot's name says too little. */
export function shortName({ senderId, senderName }: Pick<Message, 'senderId' | 'senderName'>): string {
  const [first = ''] = senderName.trim().split(/\s/);
  return isBotId(senderId) || isGuestId(senderId) || first.endsWith('.') ? senderName : first;
}
