import { CompiledQuery, sql } from 'kysely';
import { setImmediate } from 'node:timers/promises';
import type { Engine } from './engine.ts';
import { execute, holdConnection } from './held-connection.ts';
import { migrate } from './migrate.ts';
import type { Db } from './schema.ts';
import { openSqlite } from './sqlite.ts';

export interface StorageSettings {
  data: string;
  databaseUrl?: string;
}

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
const SAVEPOINT = CompiledQuery.raw('savepoint write');
const RELEASE = CompiledQuery.raw('release write');
const COMMIT = CompiledQuery.raw('commit');

export class Database {
  private readonly queue: Write[] = [];
  private flushing: Promise<void> | undefined;

  private constructor(
    private readonly engine: Engine,
    private readonly onEffectError: (error: unknown) => void,
  ) {}

  /** Migrations are one write, so of two processes that start at once the second waits and finds them done. */
  static async open(
    { data, databaseUrl }: StorageSettings,
    onEffectError: (error: unknown) => void,
  ): Promise<Database> {
    const engine = databaseUrl
      ? (await import('./postgres/postgres.ts')).openPostgres(databaseUrl)
      : await openSqlite(data);
    const database = new Database(engine, onEffectError);
    try {
      await engine.setUp(() => database.write(({ db }) => migrate(engine.forMigrations(db))));
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  get db(): Db {
    return this.engine.db;
  }

  get slowReads(): Db {
    return this.engine.slowReads;
  }

  get waitingWrites(): number {
    return this.queue.length;
  }

  /**
   * Runs `work` atomically and resolves once it is committed. No other write, of any process, runs meanwhile.
   * Writes that arrive together share one commit, each under its own savepoint.
   * `work` must query through the transaction alone.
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
    await this.engine.stop?.();
    await this.slowReads.destroy();
    await this.db.destroy();
  }

  private async flush(): Promise<void> {
    while (this.queue.length > 0) {
      await setImmediate();
      const batch = this.queue.splice(0, MAX_WRITES_PER_COMMIT);
      try {
        const outcomes = await holdConnection(this.db, (db) => commitTogether(db, this.engine, batch));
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

async function commitTogether(db: Db, engine: Engine, batch: Write[]): Promise<Effect[]> {
  try {
    await execute(db, CompiledQuery.raw(engine.begin(batch.length)));
    const outcomes: Effect[] = [];
    for (const write of batch) {
      await execute(db, SAVEPOINT);
      try {
        outcomes.push(...(await write.run(db)));
      } catch (error) {
        outcomes.push(() => write.fail(error));
        // If the whole transaction is gone, this write's error is the one that says why.
        await sql`rollback to write`.execute(db).catch(() => Promise.reject(error));
      }
      await execute(db, RELEASE);
    }
    await execute(db, COMMIT);
    return outcomes;
  } catch (error) {
    // After some faults, such as a full disk, SQLite has already rolled back.
    await sql`rollback`.execute(db).catch(() => undefined);
    throw error;
  }
}
