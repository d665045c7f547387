import {
  DummyDriver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type CompiledQuery,
  type DatabaseConnection,
  type QueryResult,
} from 'kysely';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Db, Schema } from './schema.ts';

interface ThreadFile {
  path: string;
  readonly: boolean;
}

/** The thread starts with the first query, and again after one that has failed. */
class ThreadDriver extends DummyDriver {
  private thread: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly file: ThreadFile) {
    super();
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const executeQuery = <Row>(query: CompiledQuery): Promise<QueryResult<Row>> => {
      const result = this.queue.then(() => this.ask<Row>(query));
      this.queue = result.catch(() => (this.thread = undefined));
      return result;
    };
    return Object.assign(await super.acquireConnection(), { executeQuery });
  }

  override async destroy(): Promise<void> {
    await this.queue;
    await this.thread?.terminate();
  }

  private async ask<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    this.thread ??= new Worker(new URL('sqlite-thread.js', import.meta.url), {
      workerData: this.file,
      execArgv: [],
    });
    this.thread.postMessage({ sql, parameters });
    const [rows] = await once(this.thread, 'message');
    return { rows };
  }
}

/** SQLite works on the caller's thread, where anything long would hold up every user. This connection has its own. */
export function openOnThread(file: ThreadFile): Db {
  return new Kysely<Schema>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new ThreadDriver(file),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
}
