import { sql } from 'kysely';
import { TEXT_TYPES } from '../../src/rules/message.ts';
import { MAX_UNREAD_COUNT } from '../../src/rules/unread.ts';
import { findMessages } from './messages.ts';
import type { PageRange } from './page.ts';
import type { Db, MemberRow, MessageRow } from './schema.ts';

/** A conversation as one member sees it. */
export interface ConversationEntry extends Pick<
  MemberRow,
  'address' | 'lastMessageId' | 'readUpTo' | 'properties' | 'updatedAt'
> {
  displayName: string;
  unreadCount: number;
  eventCursor: number;
  lastMessage: MessageRow | undefined;
}

export function findMember(db: Db, userId: string, address: string): Promise<MemberRow | undefined> {
  return db
    .selectFrom('members')
    .selectAll()
    .where((where) => where.and({ userId, address }))
    .executeTakeFirst();
}

export function listMembers(db: Db, conversationId: string): Promise<MemberRow[]> {
  return db.selectFrom('members').selectAll().where('conversationId', '=', conversationId).execute();
}

/** The other members of those conversations of `userId` that hold a message. */
export function listCounterparts(db: Db, userId: string): Promise<MemberRow[]> {
  return db
    .selectFrom('members as own')
    .innerJoin('members', 'members.conversationId', 'own.conversationId')
    .selectAll('members')
    .where('own.userId', '=', userId)
    .where('own.lastMessageId', '>', 0)
    .where('members.address', '=', userId)
    .execute();
}

export async function insertConversation(
  db: Db,
  id: string,
  members: MemberRow[],
  now: number,
): Promise<void> {
  await db.insertInto('conversations').values({ id, clock: 0, createdAt: now }).execute();
  await db.insertInto('members').values(members).execute();
}

/** The present time, or 1 ms past the last stamp if that is later, so the order survives a clock set back. */
export async function nextStamp(db: Db, conversationId: string, now: number): Promise<number> {
  const { clock } = await db
    .updateTable('conversations')
    .set({ clock: sql`case when clock < ${now} then ${now} else clock + 1 end` })
    .where('id', '=', conversationId)
    .returning('clock')
    .executeTakeFirstOrThrow();
  return clock;
}

/** Returns the members. */
export function setLastMessage(db: Db, conversationId: string, lastMessageId: number): Promise<MemberRow[]> {
  return db
    .updateTable('members')
    .set({ lastMessageId })
    .where('conversationId', '=', conversationId)
    .returningAll()
    .execute();
}

export async function updateMember(
  db: Db,
  { conversationId, userId }: MemberRow,
  changes: Partial<Pick<MemberRow, 'readUpTo' | 'properties' | 'updatedAt'>>,
): Promise<void> {
  await db
    .updateTable('members')
    .set(changes)
    .where((where) => where.and({ conversationId, userId }))
    .execute();
}

const unreadCount = sql<number>`(
  select count(*) from (
    select 1 from messages
    where messages."conversationId" = members."conversationId" and messages.id > members."readUpTo"
      and messages."senderId" <> members."userId" and messages."deletedAt" is null
      and messages.type in (${sql.join(TEXT_TYPES)})
    limit ${MAX_UNREAD_COUNT}
  ) as unread
)`;

/** The count and the cursor come from one statement, so that they describe the same moment. */
export async function listEntries(
  db: Db,
  userId: string,
  filter: PageRange | { addresses: string[] },
): Promise<ConversationEntry[]> {
  let query = db
    .selectFrom('members')
    .innerJoin('users as self', 'self.id', 'members.userId')
    .innerJoin('users as peer', 'peer.id', 'members.address')
    .selectAll('members')
    .select(['peer.displayName', 'self.eventCursor', unreadCount.as('unreadCount')])
    .where('members.userId', '=', userId);
  if ('addresses' in filter) {
    query = query.where('address', 'in', filter.addresses);
  } else {
    const key = filter.after ?? filter.before;
    const direction = filter.after ? 'asc' : 'desc';
    if (key) {
      query = query.where((eb) =>
        eb(eb.refTuple('lastMessageId', 'address'), filter.after ? '>' : '<', eb.tuple(...key)),
      );
    }
    query = query
      .where('lastMessageId', '>=', Math.max(filter.startTime, 1))
      .orderBy('lastMessageId', direction)
      .orderBy('address', direction)
      .limit(filter.limit);
  }
  const rows = await query.execute();
  const messages = await findMessages(
    db,
    rows.map((row) => ({ conversationId: row.conversationId, id: row.lastMessageId })),
  );
  const lastMessages = new Map(messages.map((message) => [message.conversationId, message]));
  return rows.map((row) => ({ ...row, lastMessage: lastMessages.get(row.conversationId) }));
}
