import type { BotDeliveryRow, Db } from './schema.ts';

/** One bot in one conversation. Deliveries keep their order within a lane, and lanes run side by side. */
export type Lane = Pick<BotDeliveryRow, 'conversationId' | 'botId'>;

export interface DueDelivery extends BotDeliveryRow {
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

export function firstDelivery(db: Db, lane: Lane): Promise<DueDelivery | undefined> {
  return db
    .selectFrom('botDeliveries as delivery')
    .innerJoin('users', 'users.id', 'delivery.botId')
    .innerJoin('members', (join) =>
      join
        .onRef('members.conversationId', '=', 'delivery.conversationId')
        .onRef('members.userId', '=', 'delivery.botId'),
    )
    .selectAll('delivery')
    .select(['users.displayName as botName', 'users.botEndpoint', 'members.replySecret'])
    .where('delivery.conversationId', '=', lane.conversationId)
    .where('delivery.botId', '=', lane.botId)
    .orderBy('position')
    .limit(1)
    .executeTakeFirst();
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
