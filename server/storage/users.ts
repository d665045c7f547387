import type { Db, UserRow } from './schema.ts';

export type UserFields = Pick<UserRow, 'id' | 'kind' | 'displayName'> &
  Partial<Pick<UserRow, 'email' | 'passwordHash' | 'openToGuests' | 'botEndpoint'>>;

export function findUser(db: Db, id: string): Promise<UserRow | undefined> {
  return db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();
}

/** A field that is undefined keeps its stored value. */
export function saveUser(db: Db, user: UserFields, now: number): Promise<UserRow> {
  return db
    .insertInto('users')
    .values({ ...user, openToGuests: user.openToGuests ?? 0, eventCursor: 0, createdAt: now })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(user))
    .returningAll()
    .executeTakeFirstOrThrow();
}
