import { parseHorizon } from '../../src/rules/horizon.ts';
import { listEntries, updateMember, type ConversationEntry } from '../storage/conversations.ts';
import { findMessage } from '../storage/messages.ts';
import type { Db, MemberRow, UserRow } from '../storage/schema.ts';
import type { Context } from './context.ts';
import type { EventLog } from './event-log.ts';
import { reachablePeer, type Membership } from './membership.ts';
import { readPage, type Page, type PageRequest } from './paging.ts';

export class Conversations {
  constructor(
    private readonly context: Context,
    private readonly membership: Membership,
    private readonly eventLog: EventLog,
  ) {}

  /** Conversations that hold a message, the most recent first. */
  list(user: UserRow, request: PageRequest): Promise<Page<ConversationEntry>> {
    return readPage(
      request,
      (range) => listEntries(this.context.database.db, user.id, range),
      (entry) => [entry.lastMessageId, entry.address],
    );
  }

  /** One that `user` may start but has not is described as empty, and the other party learns nothing. */
  async get(user: UserRow, address: string): Promise<ConversationEntry> {
    const { db } = this.context.database;
    const [entry] = await listEntries(db, user.id, { addresses: [address] });
    if (entry) return entry;
    const { displayName } = await reachablePeer(db, user, address);
    return {
      address,
      displayName,
      eventCursor: user.eventCursor,
      lastMessage: undefined,
      lastMessageId: 0,
      readUpTo: 0,
      unreadCount: 0,
      properties: '{}',
      updatedAt: 0,
    };
  }

  /** Starts the conversation before anyone has written, which lets a bot speak first. */
  async start(user: UserRow, address: string): Promise<ConversationEntry> {
    await this.context.database.write((transaction) =>
      this.membership.findOrStart(transaction, user, address),
    );
    return this.get(user, address);
  }

  setProperty(user: UserRow, address: string, name: string, value: string): Promise<void> {
    return this.context.database.write(async (transaction) => {
      const member = await this.membership.findOrStart(transaction, user, address);
      const readUpTo =
        name === 'consumptionhorizon' ? await resolveHorizon(transaction.db, member, value) : member.readUpTo;
      // A late report from another tab or device must not make messages unread again.
      if (readUpTo < member.readUpTo) return;
      const properties = JSON.stringify({ ...JSON.parse(member.properties), [name]: value });
      const updatedAt = Math.max(this.context.now(), member.updatedAt + 1, member.lastMessageId + 1);
      await updateMember(transaction.db, member, { properties, readUpTo, updatedAt });
      // Some clients fail on an update that has no last message.
      if (member.lastMessageId === 0) return;
      const { conversationId } = member;
      await this.eventLog.append(transaction, [user.id], {
        kind: 'conversation',
        conversationId,
        messageId: null,
      });
    });
  }
}

/** Never past the last message, so a client with a fast clock cannot read what is yet to come. */
async function resolveHorizon(db: Db, member: MemberRow, horizon: string): Promise<number> {
  const { conversationId } = member;
  const { messageIds, time } = parseHorizon(horizon);
  for (const id of messageIds) {
    const message =
      (Number.isSafeInteger(Number(id)) && (await findMessage(db, { conversationId, id: Number(id) }))) ||
      (await findMessage(db, { conversationId, clientId: id }));
    if (message) return message.id;
  }
  return Math.min(time, member.lastMessageId);
}
