import { isBotId } from '../rules/ids.ts';
import { hasLapsed, isSystemLine, type Message } from '../rules/message.ts';
import type { OutboxItem } from './outbox.ts';
import type { Typist } from './typing.ts';

/** A line of the transcript: a stored message, one that is still in the outbox, or a bot's reply so far. */
export interface Row {
  key: string;
  senderId: string;
  senderName: string;
  time: number;
  isMine: boolean;
  status: 'pending' | 'sent' | 'failed' | 'streaming';
  body: Pick<Message, 'type' | 'content' | 'isEdited' | 'isDeleted'>;
  stored?: Message;
  unsent?: OutboxItem;
}

interface RowSource {
  messages: readonly Message[];
  /** It only grows. */
  rowKeys: ReadonlyMap<number, string>;
}

const lastRows = new WeakMap<RowSource, { rows: Row[]; keyCount: number }>();
/** A message keeps its row object, so a view can skip it by identity. */
const rowOfMessage = new WeakMap<Message, Row>();

/** A streamed reply keeps its row when it is stored. */
function keyOf({ id, senderId, clientId }: Message): string {
  return isBotId(senderId) && clientId ? senderId + clientId : String(id);
}

export function streamRow({ id, name, stream, since }: Typist, notBefore: number): Row {
  return {
    key: id + stream?.id,
    senderId: id,
    senderName: name,
    time: Math.max(since, notBefore),
    isMine: false,
    status: 'streaming',
    body: { type: 'RichText', content: stream?.text ?? '', isEdited: false, isDeleted: false },
  };
}

function storedRow(message: Message, myId: string, ownKey?: string): Row {
  const known = rowOfMessage.get(message);
  if (known && known.key === (ownKey ?? known.key)) return known;
  const { senderName, id: time } = message;
  // A call's line names its caller, and must not join a run of their messages.
  const senderId = isSystemLine(message) ? '' : message.senderId;
  const row: Row = {
    key: ownKey ?? keyOf(message),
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

/** Looking up each of a long chat's rows for every new message would cost more than drawing it. */
export function storedRows(source: RowSource, myId: string, now: number): Row[] {
  const { messages, rowKeys } = source;
  const last = lastRows.get(source);
  const before = last?.keyCount === rowKeys.size ? last.rows : [];
  const rows: Row[] = [];
  for (const message of messages) {
    if (hasLapsed(message, now)) continue;
    const row = before[rows.length];
    rows.push(row?.stored === message ? row : storedRow(message, myId, rowKeys.get(message.id)));
  }
  lastRows.set(source, { rows, keyCount: rowKeys.size });
  return rows;
}

/** `notBefore` keeps a slow clock from dating it before the message above it. */
export function unsentRow(item: OutboxItem, myId: string, isStalled: boolean, notBefore: number): Row {
  return {
    key: item.clientId,
    senderId: myId,
    senderName: '',
    time: Math.max(item.queuedAt, notBefore),
    isMine: true,
    status: (isStalled && !item.file) || item.refusal !== undefined ? 'failed' : 'pending',
    body: { type: item.type ?? 'RichText', content: item.content, isEdited: false, isDeleted: false },
    unsent: item,
  };
}
