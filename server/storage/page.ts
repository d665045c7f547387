import { sql, type RawBuilder } from 'kysely';

/** A place in a list that is ordered by a message id, with a name to break ties. */
export type PageKey = [id: number, name: string];

/** With `after`, the oldest items above that key, oldest first. Otherwise newest first, below `before`. */
export interface PageRange {
  after?: PageKey;
  before?: PageKey;
  startTime: number;
  limit: number;
}

export function withinPage(
  idColumn: string,
  nameColumn: string,
  { after, before }: PageRange,
): RawBuilder<boolean> {
  const key = after ?? before;
  if (!key) return sql`1 = 1`;
  return sql`(${sql.ref(idColumn)}, ${sql.ref(nameColumn)}) ${sql.raw(after ? '>' : '<')} (${sql.join(key)})`;
}
