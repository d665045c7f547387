import type { Db } from './schema.ts';

/** What differs between SQLite and PostgreSQL. */
export interface Engine {
  db: Db;
  /** For reads that may walk much of the store. They wait for each other, and nothing else waits for them. */
  slowReads: Db;
  /** Starts a transaction for that many writes, and waits until no other process is writing. */
  begin(writes: number): string;
  /** Runs the migrations, which may take longer than any other query. */
  setUp(migrate: () => Promise<void>): Promise<void>;
  /** For the migrations' own queries. */
  forMigrations(db: Db): Db;
  /** Ends what it does in the background. */
  stop?(): Promise<void>;
}

/** The same request may succeed later. If this was a commit, nobody knows whether it took place. */
export class DatabaseAway extends Error {
  constructor(cause: unknown) {
    super('The database cannot be reached', { cause });
  }
}
