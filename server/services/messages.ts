import { isBotId } from '../../src/rules/ids.ts';
import { listMembers, nextStamp, setLastMessage } from '../storage/conversations.ts';
import { findMessage, insertMessage, listMessages } from '../storage/messages.ts';
import type { MemberRow, MessageRow, UserRow } from '../storage/schema.ts';
import { messageActivity } from './bot-activities.ts';
import type { BotCourier } from './bot-courier.ts';
import type { Context } from './context.ts';
import type { EventLog } from './event-log.ts';
import { memberOrNewcomer, type Membership } from './membership.ts';
import { checkContent, type Content } from './message-content.ts';
import { readPage, type Page, type PageRequest } from './paging.ts';
import { Refusal } from './refusal.ts';
import { digest } from './secrets.ts';
import type { TypingBoard } from './typing-board.ts';

export interface Send extends Content {
  clientId?: string | null;
  emoteOffset?: number | null;
}

/** Bots are told over HTTP, and have no event log. */
export function peopleAmong(members: MemberRow[]): string[] {
  return members.map((member) => member.userId).filter((id) => !isBotId(id));
}

export class Messages {
  constructor(
    private readonly context: Context,
    private readonly membership: Membership,
    private readonly eventLog: EventLog,
    private readonly typing: TypingBoard,
    private readonly courier: BotCourier,
  ) {}

  /** Resolves once the message, its events and its deliveries to bots are committed together. */
  async send(sender: UserRow, address: string, send: Send): Promise<MessageRow> {
    const { type, content, isBlank } = checkContent(sender, send);
    if (isBlank) throw new Refusal(400, 'content: the message is empty.');
    const clientId = send.clientId || null;
    // Client ids repeat in the wild, so only the same content under the same id is a retry.
    const fingerprint = clientId && digest(JSON.stringify([sender.id, type, send.content]));

    return this.context.database.write(async (transaction) => {
      const { db } = transaction;
      const { conversationId } = await this.membership.findOrStart(transaction, sender, address);
      const earlier =
        clientId && fingerprint && (await findMessage(db, { conversationId, clientId, fingerprint }));
      if (earlier) return earlier;

      const id = await nextStamp(db, conversationId, this.context.now());
      const message: MessageRow = {
        conversationId,
        id,
        version: id,
        senderId: sender.id,
        senderName: sender.displayName,
        clientId,
        fingerprint,
        type,
        content,
        emoteOffset: send.emoteOffset ?? null,
        editedAt: null,
        deletedAt: null,
      };
      await insertMessage(db, message);
      const members = await setLastMessage(db, conversationId, id);
      transaction.afterCommit(() => {
        for (const member of members) this.typing.erase(member, sender.id);
      });
      await this.eventLog.append(transaction, peopleAmong(members), {
        kind: 'message',
        conversationId,
        messageId: id,
      });
      for (const { userId: botId } of members) {
        if (!isBotId(botId) || botId === sender.id) continue;
        await this.courier.enqueue(transaction, { conversationId, botId }, id, messageActivity(message));
      }
      return message;
    });
  }

  /** Nobody is told before the conversation has started. */
  async signalTyping(sender: UserRow, address: string, isTyping: boolean): Promise<void> {
    const { db } = this.context.database;
    const own = await memberOrNewcomer(db, sender, address);
    for (const member of own ? await listMembers(db, own.conversationId) : []) {
      if (member.userId !== sender.id && !isBotId(member.userId)) this.typing.post(member, sender, isTyping);
    }
  }

  async list(reader: UserRow, address: string, request: PageRequest): Promise<Page<MessageRow>> {
    const { db } = this.context.database;
    const member = await memberOrNewcomer(db, reader, address);
    return readPage(
      request,
      async (range) => (member ? listMessages(db, member.conversationId, range) : []),
      (message) => [message.id, ''],
    );
  }
}
