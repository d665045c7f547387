import { listEntries, type ConversationEntry } from '../storage/conversations.ts';
import type { Transaction } from '../storage/database.ts';
import {
  insertEvents,
  listEvents,
  newestEventId,
  type AddressedEvent,
  type NewEvent,
} from '../storage/events.ts';
import { findMessages } from '../storage/messages.ts';
import type { Db, MessageRow } from '../storage/schema.ts';
import type { Context } from './context.ts';

/** Also bounds what one reader can hold in the server's memory. */
export const EVENTS_PER_READ = 50;

export type LoggedEvent = { id: number; time: number; address: string } & (
  | { kind: 'message' | 'message-update'; message: MessageRow }
  | { kind: 'conversation'; entry: ConversationEntry }
);

export interface LogSlice {
  events: LoggedEvent[];
  /** Where the next read starts. */
  cursor: number;
}

async function unbrokenRun(
  db: Db,
  userId: string,
  cursor: number,
  limit: number,
): Promise<AddressedEvent[] | undefined> {
  const newest = await newestEventId(db, userId);
  if (cursor === newest) return [];
  const rows = await listEvents(db, userId, cursor, limit);
  return cursor < newest && rows.at(-1)?.id === cursor + rows.length ? rows : undefined;
}

/** `wanted` if the log can continue from there, and otherwise its newest event. */
export async function startingCursor(db: Db, userId: string, wanted: number | undefined): Promise<number> {
  const canContinue = wanted !== undefined && (await unbrokenRun(db, userId, wanted, 1));
  return canContinue ? wanted : newestEventId(db, userId);
}

/** Each user's events, numbered 1, 2, 3… Every transport reads them from here by cursor. */
export class EventLog {
  constructor(private readonly context: Context) {}

  async append(
    transaction: Transaction,
    userIds: string[],
    event: Omit<NewEvent, 'createdAt'>,
  ): Promise<void> {
    if (userIds.length === 0) return;
    await insertEvents(transaction.db, userIds, { ...event, createdAt: this.context.now() });
    transaction.afterCommit(() => {
      for (const userId of userIds) this.context.broker.publish(userId, { kind: 'news' });
    });
  }

  /** The events after `cursor`, or undefined if some have expired or the cursor is not from this log. */
  async read(userId: string, cursor: number, limit = EVENTS_PER_READ): Promise<LogSlice | undefined> {
    const rows = await unbrokenRun(this.context.database.db, userId, cursor, limit);
    return rows && { events: await this.resolve(userId, rows), cursor: cursor + rows.length };
  }

  startingCursor(userId: string, wanted: number | undefined): Promise<number> {
    return startingCursor(this.context.database.db, userId, wanted);
  }

  /** Looks up what each event points at, as it stands now. */
  private async resolve(userId: string, rows: AddressedEvent[]): Promise<LoggedEvent[]> {
    const { db } = this.context.database;
    const keys = rows.flatMap(({ conversationId, messageId: id }) =>
      id === null ? [] : { conversationId, id },
    );
    const addresses = rows.flatMap((row) => (row.kind === 'conversation' && row.address) || []);
    const messages = await findMessages(db, keys);
    const entries = addresses.length > 0 ? await listEntries(db, userId, { addresses }) : [];

    return rows.flatMap(
      ({ id, kind, address, conversationId, messageId, createdAt: time }): LoggedEvent[] => {
        if (address === null) return [];
        if (kind === 'conversation') {
          const entry = entries.find((candidate) => candidate.address === address);
          return entry ? [{ id, time, address, kind, entry }] : [];
        }
        const message = messages.find((row) => row.id === messageId && row.conversationId === conversationId);
        return message ? [{ id, time, address, kind, message }] : [];
      },
    );
  }
}
