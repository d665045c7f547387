import { z } from 'zod';
import type { PageKey, PageRange } from '../storage/page.ts';
import { Refusal } from './refusal.ts';

const pageKey = z.tuple([z.int().nonnegative(), z.string()]);
const positionSchema = z.object({ after: pageKey.optional(), before: pageKey.optional() });
type Position = z.infer<typeof positionSchema>;

const BEGINNING: PageKey = [0, ''];

export interface PageRequest {
  syncState: string | undefined;
  startTime: number;
  pageSize: number;
}

export interface Page<T> {
  /** Newest first. */
  items: T[];
  /** Leads to older items, if there are any. */
  backward: string | undefined;
  /** Leads to newer items. */
  forward: string;
  /** Leads to anything new, followed by the older items that have not been delivered. */
  sync: string;
}

function encode(position: Position): string {
  return Buffer.from(JSON.stringify(position)).toString('base64url');
}

function decode(syncState: string): Position {
  try {
    return positionSchema.parse(JSON.parse(Buffer.from(syncState, 'base64url').toString()));
  } catch {
    throw new Refusal(400, 'syncState: not a value that this server gave out.');
  }
}

export async function readPage<T>(
  { syncState, startTime, pageSize }: PageRequest,
  list: (range: PageRange) => Promise<T[]>,
  keyOf: (item: T) => PageKey,
): Promise<Page<T>> {
  const { after, before }: Position = syncState ? decode(syncState) : {};
  const newer = after ? await list({ after, startTime, limit: pageSize }) : [];
  const room = pageSize - newer.length;
  // One more than fits tells whether this is the last page.
  const older = before || !after ? await list({ before, startTime, limit: room + 1 }) : [];
  const hasOlder = older.length > room;
  older.length = Math.min(older.length, room);

  const keyAt = (item: T | undefined): PageKey | undefined => (item === undefined ? undefined : keyOf(item));
  const newest = keyAt(newer.at(-1)) ?? after ?? keyAt(older[0]) ?? before ?? BEGINNING;
  const oldest = hasOlder ? (keyAt(older.at(-1)) ?? before) : undefined;
  return {
    items: [...newer.toReversed(), ...older],
    backward: oldest && encode({ before: oldest }),
    forward: encode({ after: newest }),
    sync: encode({ after: newest, before: oldest }),
  };
}
