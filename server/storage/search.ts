import { sql, type RawBuilder } from 'kysely';

/** Whether a folded column holds each term, taken literally. */
export function holdsAll(column: string | RawBuilder<string>, terms: string[]): RawBuilder<boolean> {
  const text = typeof column === 'string' ? sql.ref(column) : column;
  const tests = terms.map((term) => sql`${text} like ${`%${term.replace(/[!%_]/g, '!$&')}%`} escape '!'`);
  return sql`(${sql.join([sql`1 = 1`, ...tests], sql` and `)})`;
}
