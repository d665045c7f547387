import { isBotId, isGuestId } from './ids.ts';
import type { Message } from './message.ts';

/** A person's first name, to leave room for the text. One word of a guest's or a bot's name says too little. */
export function shortName({ senderId, senderName }: Pick<Message, 'senderId' | 'senderName'>): string {
  const [first = ''] = senderName.trim().split(/\s/);
  return isBotId(senderId) || isGuestId(senderId) || first.endsWith('.') ? senderName : first;
}
