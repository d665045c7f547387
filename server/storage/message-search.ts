import { withinPage, type PageRange } from './page.ts';
import type { Db, MessageRow } from './schema.ts';
import { holdsAll } from './search.ts';

type Hit = MessageRow & { address: string };

const FIRST_SPAN_MS = 60_000;
const SPAN_GROWTH = 8;

/** Among the messages from id `from` up to, but not including, `to`. */
function searchSpan(
  db: Db,
  userId: string,
  terms: string[],
  range: PageRange,
  [from, to]: [number, number],
): Promise<Hit[]> {
  const direction = range.after ? 'asc' : 'desc';
  return (
    db
      .selectFrom('members')
      .innerJoin('messages', 'messages.conversationId', 'members.conversationId')
      .selectAll('messages')
      .select('address')
      .where('userId', '=', userId)
      .where('leftAt', 'is', null)
      .where('lastMessageId', '>=', from)
      .where('id', '>=', from)
      .where('id', '<', to)
      // As an expression, so that the span bounds the walk of the index.
      .where((where) => where(where('id', '+', 0), '>=', where.ref('visibleFrom')))
      .where(holdsAll('searchText', terms))
      .where(withinPage('id', 'address', range))
      .orderBy('id', direction)
      .orderBy('address', direction)
      .limit(range.limit)
      .execute()
  );
}

/**
 * In the conversations that `userId` is in, and as far back as they may see. It looks back over ever
 * longer spans of time until the page is full, so a common word does not cost a walk of all history.
 */
export async function searchMessages(
  db: Db,
  userId: string,
  terms: string[],
  range: PageRange,
): Promise<Hit[]> {
  if (range.after) return searchSpan(db, userId, terms, range, [range.after[0], Number.MAX_SAFE_INTEGER]);
  const { newest } = await db
    .selectFrom('members')
    .select(({ fn }) => fn.max<number | null>('lastMessageId').as('newest'))
    .where('userId', '=', userId)
    .executeTakeFirstOrThrow();
  const hits: Hit[] = [];
  let to = (range.before?.[0] ?? newest ?? 0) + 1;
  for (let span = FIRST_SPAN_MS; to > 1 && hits.length < range.limit; to -= span, span *= SPAN_GROWTH) {
    const rest = { ...range, limit: range.limit - hits.length };
    hits.push(...(await searchSpan(db, userId, terms, rest, [Math.max(to - span, 1), to])));
  }
  return hits;
}
