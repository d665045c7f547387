import { withoutEditPrefix } from '../../src/rules/markup.ts';
import { listMembers, nextStamp } from '../storage/conversations.ts';
import { findMessage, updateMessage } from '../storage/messages.ts';
import type { Db, MessageRow, UserRow } from '../storage/schema.ts';
import type { Context } from './context.ts';
import type { EventLog } from './event-log.ts';
import { memberOrNewcomer } from './membership.ts';
import { checkContent, type Content } from './message-content.ts';
import { peopleAmong } from './messages.ts';
import { Refusal } from './refusal.ts';

/** Older clients name a message by the id that they gave it. */
export type MessageReference = { id: number } | { clientId: string };

async function findReferenced(
  db: Db,
  conversationId: string,
  senderId: string,
  reference: MessageReference,
): Promise<MessageRow | undefined> {
  if ('id' in reference) return findMessage(db, { conversationId, ...reference });
  const message = await findMessage(db, { conversationId, senderId, ...reference });
  // A message that came without a client id is shown with its server id in that place.
  const id = Number(reference.clientId);
  return (
    message ?? (Number.isSafeInteger(id) ? findMessage(db, { conversationId, senderId, id }) : undefined)
  );
}

export class MessageEdits {
  constructor(
    private readonly context: Context,
    private readonly eventLog: EventLog,
  ) {}

  /** Blank content deletes, as it does for older clients. */
  edit(author: UserRow, address: string, reference: MessageReference, edit: Content): Promise<MessageRow> {
    const typed = 'clientId' in reference ? withoutEditPrefix(edit.content) : edit.content;
    const { isBlank, ...content } = checkContent(author, { ...edit, content: typed });
    return this.change(author, address, reference, isBlank ? undefined : content);
  }

  remove(author: UserRow, address: string, reference: MessageReference): Promise<MessageRow> {
    return this.change(author, address, reference, undefined);
  }

  private change(
    author: UserRow,
    address: string,
    reference: MessageReference,
    replacement: Content | undefined,
  ): Promise<MessageRow> {
    return this.context.database.write(async (transaction) => {
      const { db } = transaction;
      const conversationId = (await memberOrNewcomer(db, author, address))?.conversationId;
      const message = conversationId && (await findReferenced(db, conversationId, author.id, reference));
      if (!message) throw new Refusal(404, 'There is no such message.');
      if (message.senderId !== author.id) throw new Refusal(403, 'Only its sender may change a message.');
      if (message.deletedAt !== null) {
        if (replacement) throw new Refusal(409, 'The message has been deleted.');
        return message;
      }
      if (replacement?.type === message.type && replacement.content === message.content) return message;

      const version = await nextStamp(db, conversationId, this.context.now());
      const changes = replacement
        ? { ...replacement, editedAt: version }
        : { content: '', deletedAt: version };
      const changed = await updateMessage(db, message, { ...changes, version });
      const members = await listMembers(db, conversationId);
      const event = { conversationId, messageId: message.id };
      await this.eventLog.append(transaction, peopleAmong(members), { ...event, kind: 'message-update' });
      if (!replacement) {
        // Their unread count has dropped.
        const behind = members.filter(
          (member) => member.userId !== author.id && member.readUpTo < message.id,
        );
        await this.eventLog.append(transaction, peopleAmong(behind), {
          ...event,
          kind: 'conversation',
          messageId: null,
        });
      }
      return changed;
    });
  }
}
