import type { Db, OptionRow } from './schema.ts';

export function listOptions(db: Db, userId: string): Promise<OptionRow[]> {
  return db.selectFrom('options').selectAll().where('userId', '=', userId).orderBy('name').execute();
}

export async function saveOption(db: Db, row: OptionRow): Promise<void> {
  await db
    .insertInto('options')
    .values(row)
    .onConflict((conflict) => conflict.columns(['userId', 'name']).doUpdateSet(row))
    .execute();
}
