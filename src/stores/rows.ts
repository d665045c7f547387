import { isSystemLine, type Message } from '../rules/message.ts';
import type { OutboxItem } from './outbox.ts';

/** A line of the transcript: a stored message, or one that is still in the outbox. */
export interface Row {
  key: string;
  senderId: string;
  senderName: string;
  time: number;
  isMine: boolean;
  status: 'pending' | 'sent' | 'failed';
  body: Pick<Message, 'type' | 'content' | 'isEdited' | 'isDeleted'>;
  stored?: Message;
  unsent?: OutboxItem;
}

/** A message keeps its row object, so a view can skip it by identity. */
const rowOfMessage = new WeakMap<Message, Row>();

export function storedRow(message: Message, myId: string, key = String(message.id)): Row {
  const known = rowOfMessage.get(message);
  if (known?.key === key) return known;
  const { senderName, id: time } = message;
  // A call's line names its caller, and must not join a run of their messages.
  const senderId = isSystemLine(message) ? '' : message.senderId;
  const row: Row = {
    key,
    senderId,
    senderName,
    time,
    isMine: message.senderId === myId,
    status: 'sent',
    body: message,
    stored: message,
  };
  rowOfMessage.set(message, row);
  return row;
}

/** `notBefore` keeps a slow clock from dating it before the message above it. */
export function unsentRow(item: OutboxItem, myId: string, isStalled: boolean, notBefore: number): Row {
  return {
    key: item.clientId,
    senderId: myId,
    senderName: '',
    time: Math.max(item.queuedAt, notBefore),
    isMine: true,
    status: isStalled || item.refusal !== undefined ? 'failed' : 'pending',
    body: { type: 'RichText', content: item.content, isEdited: false, isDeleted: false },
    unsent: item,
  };
}
