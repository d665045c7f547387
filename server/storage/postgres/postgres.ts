import {
  HandleEmptyInListsPlugin,
  Kysely,
  PostgresAdapter,
  PostgresDialect,
  replaceWithNoncontingentExpression,
  sql,
} from 'kysely';
import type { Engine } from '../engine.ts';
import type { Db, Schema } from '../schema.ts';
import { COLUMN_TYPES } from './column-types.ts';
import { Lock } from './locks.ts';
import { Pool } from './pool.ts';

const CONNECTIONS = 8;
const SLOW_CONNECTIONS = 2;
const QUERY_TIMEOUT_MS = 30_000;
const OLDEST_VERSION = 14;

/** Migrations hold the writer's lock already. Freeing a second one after a failure would hide its cause. */
class Adapter extends PostgresAdapter {
  override async acquireMigrationLock(): Promise<void> {}
  override async releaseMigrationLock(): Promise<void> {}
}

class Dialect extends PostgresDialect {
  override createAdapter(): Adapter {
    return new Adapter();
  }
}

async function checkServer(db: Db): Promise<void> {
  const { rows } = await sql<{ version: number; encoding: string }>`
    select current_setting('server_version_num')::integer / 10000 as version,
      current_setting('server_encoding') as encoding`.execute(db);
  for (const { version, encoding } of rows) {
    if (version < OLDEST_VERSION)
      throw new Error(
        `--database-url: this is PostgreSQL ${version}, and ${OLDEST_VERSION} or later is needed`,
      );
    if (encoding !== 'UTF8')
      throw new Error(`--database-url: the database’s encoding is ${encoding}, and it has to be UTF8`);
  }
}

function through(pool: Pool): Db {
  return new Kysely<Schema>({
    dialect: new Dialect({ pool }),
    plugins: [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })],
  });
}

export function openPostgres(url: string): Engine {
  const [pool, slowPool] = [new Pool(url, CONNECTIONS), new Pool(url, SLOW_CONNECTIONS)];
  const db = through(pool);
  return {
    db,
    slowReads: through(slowPool),
    // One writer at a time, as in SQLite: what a write has read stays true, ids commit in order, and none deadlocks.
    // At a stricter level of isolation, a write would see the data as it was before the wait.
    begin: () => `begin isolation level read committed; select pg_advisory_xact_lock(${Lock.Writer}, 0)`,
    async setUp(migrate) {
      await checkServer(db);
      await migrate();
      pool.queryTimeoutMs = slowPool.queryTimeoutMs = QUERY_TIMEOUT_MS;
    },
    forMigrations: (connection) => connection.withPlugin(COLUMN_TYPES),
  };
}
