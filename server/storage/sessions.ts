import type { Db, SessionRow, SigningKeyRow, UserRow } from './schema.ts';

export async function insertSession(db: Db, session: SessionRow): Promise<void> {
  await db.insertInto('sessions').values(session).execute();
}

export function findSessionUser(db: Db, sessionId: string, now: number): Promise<UserRow | undefined> {
  return db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.userId')
    .selectAll('users')
    .where('sessions.id', '=', sessionId)
    .where('expiresAt', '>', now)
    .executeTakeFirst();
}

export function findSessionBySecret(
  db: Db,
  secretHash: string,
  now: number,
): Promise<SessionRow | undefined> {
  return db
    .selectFrom('sessions')
    .selectAll()
    .where('secretHash', '=', secretHash)
    .where('expiresAt', '>', now)
    .executeTakeFirst();
}

export async function extendSession(db: Db, id: string, expiresAt: number): Promise<void> {
  await db.updateTable('sessions').set({ expiresAt }).where('id', '=', id).execute();
}

/** Returns the ids of the sessions that it deleted. */
export async function deleteSessions(
  db: Db,
  match: Pick<SessionRow, 'userId'> & Partial<Pick<SessionRow, 'id' | 'kind'>>,
): Promise<string[]> {
  const rows = await db
    .deleteFrom('sessions')
    .where((where) => where.and(match))
    .returning('id')
    .execute();
  return rows.map((row) => row.id);
}

export async function deleteExpiredSessions(db: Db, now: number): Promise<void> {
  await db.deleteFrom('sessions').where('expiresAt', '<=', now).execute();
}

export function findSigningKey(db: Db): Promise<SigningKeyRow | undefined> {
  return db.selectFrom('signingKeys').selectAll().orderBy('createdAt', 'desc').executeTakeFirst();
}

export function insertSigningKey(db: Db, key: SigningKeyRow): Promise<SigningKeyRow> {
  return db.insertInto('signingKeys').values(key).returningAll().executeTakeFirstOrThrow();
}
