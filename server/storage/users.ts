import { withoutPrefix } from '../../src/rules/ids.ts';
import { foldForSearch } from '../../src/rules/search.ts';
import { holdsAll } from './search.ts';
import type { Db, UserRow } from './schema.ts';

export type UserFields = Pick<UserRow, 'id' | 'kind' | 'displayName'> &
  Partial<
    Pick<
      UserRow,
      'email' | 'passwordHash' | 'openToGuests' | 'botEndpoint' | 'botAppId' | 'description' | 'sipAddress'
    >
  >;

export function findUser(db: Db, id: string): Promise<UserRow | undefined> {
  return db.selectFrom('users').selectAll().where('id', '=', id).executeTakeFirst();
}

/** A field that is undefined keeps its stored value. */
export function saveUser(db: Db, user: UserFields, now: number): Promise<UserRow> {
  const handle = user.kind === 'account' ? withoutPrefix(user.id) : '';
  const fields = { ...user, searchName: foldForSearch(`${user.displayName} ${handle}`) };
  const { openToGuests = 0 } = user;
  return db
    .insertInto('users')
    .values({
      ...fields,
      openToGuests,
      presence: 'Online',
      eventCursor: 0,
      contactsVersion: 0,
      createdAt: now,
    })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(fields))
    .returningAll()
    .executeTakeFirstOrThrow();
}

export async function findUsers(db: Db, ids: string[]): Promise<UserRow[]> {
  return ids.length > 0 ? db.selectFrom('users').selectAll().where('id', 'in', ids).execute() : [];
}

export function findAccountsByEmail(db: Db, addresses: string[]): Promise<UserRow[]> {
  return db
    .selectFrom('users')
    .selectAll()
    .where((where) => where(where.fn('lower', ['email']), 'in', addresses))
    .orderBy('createdAt')
    .execute();
}

/** Shorter names come first, since more of such a name has matched. */
export function searchUsers(
  db: Db,
  kind: UserRow['kind'],
  terms: string[],
  limit: number,
): Promise<UserRow[]> {
  return db
    .selectFrom('users')
    .selectAll()
    .where('kind', '=', kind)
    .where(holdsAll('searchName', terms))
    .orderBy((by) => by.fn('length', ['searchName']))
    .orderBy('searchName')
    .limit(limit)
    .execute();
}

export async function setChosenPresence(db: Db, id: string, presence: UserRow['presence']): Promise<void> {
  await db.updateTable('users').set({ presence }).where('id', '=', id).execute();
}

export async function setLocale(db: Db, id: string, locale: string): Promise<void> {
  await db.updateTable('users').set({ locale }).where('id', '=', id).execute();
}
