import type { BotDeliveryRow, Db, MemberRow } from './schema.ts';

/** One bot in one conversation. Deliveries keep their order within a lane, and lanes run side by side. */
export type Lane = Pick<BotDeliveryRow, 'conversationId' | 'botId'>;

export interface BotAddress extends Lane {
  botAppId: string | null;
  botName: string;
  botEndpoint: string | null;
  replySecret: string | null;
}

export async function insertDelivery(db: Db, delivery: BotDeliveryRow): Promise<void> {
  await db.insertInto('botDeliveries').values(delivery).execute();
}

export function listLanes(db: Db): Promise<Lane[]> {
  return db.selectFrom('botDeliveries').select(['conversationId', 'botId']).distinct().execute();
}

export function firstDelivery(db: Db, { conversationId, botId }: Lane): Promise<BotDeliveryRow | undefined> {
  return db
    .selectFrom('botDeliveries')
    .selectAll()
    .where((where) => where.and({ conversationId, botId }))
    .orderBy('position')
    .limit(1)
    .executeTakeFirst();
}

/** Undefined unless the bot is in that conversation now. */
export function findBotAddress(db: Db, { conversationId, botId }: Lane): Promise<BotAddress | undefined> {
  return db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.userId')
    .select([
      'conversationId',
      'userId as botId',
      'displayName as botName',
      'botEndpoint',
      'botAppId',
      'replySecret',
    ])
    .where('conversationId', '=', conversationId)
    .where('userId', '=', botId)
    .where('leftAt', 'is', null)
    .executeTakeFirst();
}

export function findSeatBySecret(db: Db, secret: string): Promise<MemberRow | undefined> {
  return db.selectFrom('members').selectAll().where('replySecret', '=', secret).executeTakeFirst();
}

/** Without a position, the whole lane. */
export async function deleteDelivery(
  db: Db,
  { conversationId, botId, position }: Lane & { position?: number },
): Promise<void> {
  await db
    .deleteFrom('botDeliveries')
    .where((where) => where.and({ conversationId, botId, position }))
    .execute();
}
