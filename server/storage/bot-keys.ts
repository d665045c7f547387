import type { Db, SigningKeyRow } from './schema.ts';

/** Newest first. */
export function listBotKeys(db: Db): Promise<SigningKeyRow[]> {
  return db.selectFrom('botKeys').selectAll().orderBy('createdAt', 'desc').execute();
}

export async function insertBotKey(db: Db, key: SigningKeyRow): Promise<void> {
  await db.insertInto('botKeys').values(key).execute();
}
