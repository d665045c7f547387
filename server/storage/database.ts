import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, sql, type SqliteDatabase, type SqliteStatement } from 'kysely';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { migrate } from './migrate.ts';
import type { Db, Schema } from './schema.ts';

export interface Transaction {
  db: Db;
  /** Runs once the write is on disk, and never if it is rolled back. */
  afterCommit(effect: () => void): void;
}

type Effect = () => void;

interface Write {
  /** Does the work, and returns what to do after the commit. */
  run(db: Db): Promise<Effect[]>;
  fail(error: unknown): void;
}

const MAX_WRITES_PER_COMMIT = 256;
const MAX_STATEMENTS = 500;

/** Kysely prepares each query afresh, which for our longer ones takes more time than running them. */
function reusingStatements(sqlite: SqliteDatabase): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => sqlite.close(),
    prepare(text) {
      const statement = statements.get(text) ?? sqlite.prepare(text);
      // Lists of values make endless variants.
      if (statements.size >= MAX_STATEMENTS) statements.clear();
      statements.set(text, statement);
      return statement;
    },
  };
}

export class Database {
  private readonly queue: Write[] = [];
  private flushing: Promise<void> | undefined;

  private constructor(
    readonly db: Db,
    private readonly onEffectError: (error: unknown) => void,
  ) {}

  static async open(dataDir: string, onEffectError: (error: unknown) => void): Promise<Database> {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const sqlite = new Sqlite(join(dataDir, 'swc.sqlite'));
    sqlite.pragma('journal_mode = WAL');
    // "Sent" promises that the message outlives a power cut, which the default for WAL does not.
    sqlite.pragma('synchronous = FULL');
    sqlite.pragma('foreign_keys = ON');
    const db = new Kysely<Schema>({ dialect: new SqliteDialect({ database: reusingStatements(sqlite) }) });
    await migrate(db);
    return new Database(db, onEffectError);
  }

  /**
   * Runs `work` atomically and resolves once it is committed. Writes that arrive together share one
   * commit, each under its own savepoint. `work` must query through the transaction alone.
   */
  write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.queue.push({
        fail: reject,
        async run(db) {
          const effects: Effect[] = [];
          const result = await work({ db, afterCommit: (effect) => effects.push(effect) });
          return [() => resolve(result), ...effects];
        },
      });
      this.flushing ??= this.flush();
    });
  }

  async close(): Promise<void> {
    await this.flushing;
    await this.db.destroy();
  }

  private async flush(): Promise<void> {
    while (this.queue.length > 0) {
      await setImmediate();
      const batch = this.queue.splice(0, MAX_WRITES_PER_COMMIT);
      try {
        const outcomes = await this.db.connection().execute((db) => commitTogether(db, batch));
        for (const effect of outcomes) this.runEffect(effect);
      } catch (error) {
        for (const write of batch) write.fail(error);
      }
    }
    this.flushing = undefined;
  }

  /** The batch is committed by now, so a fault here must not be reported as a failed write. */
  private runEffect(effect: Effect): void {
    try {
      effect();
    } catch (error) {
      this.onEffectError(error);
    }
  }
}

async function commitTogether(db: Db, batch: Write[]): Promise<Effect[]> {
  // "Immediate" takes the lock first, so a command run beside the server makes us wait rather than fail.
  await sql`begin immediate`.execute(db);
  try {
    const outcomes: Effect[] = [];
    for (const write of batch) {
      await sql`savepoint write`.execute(db);
      try {
        outcomes.push(...(await write.run(db)));
      } catch (error) {
        outcomes.push(() => write.fail(error));
        await sql`rollback to write`.execute(db);
      }
      await sql`release write`.execute(db);
    }
    await sql`commit`.execute(db);
    return outcomes;
  } catch (error) {
    // After some faults, such as a full disk, SQLite has already rolled back.
    await sql`rollback`.execute(db).catch(() => undefined);
    throw error;
  }
}
