import Sqlite from 'better-sqlite3';
import { Kysely } from 'kysely';
import { existsSync, writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from './engine.ts';
import type { Schema } from './schema.ts';
import { Checkpoints } from './sqlite-checkpoints.ts';
import { QueueingSqliteDialect } from './sqlite-driver.ts';
import { openOnThread } from './sqlite-on-thread.ts';
import { reusingStatements } from './sqlite-statements.ts';

const WAL_RETRY_MS = 50;

export function sqlitePath(dataDir: string): string {
  return join(dataDir, 'swc.sqlite');
}

/** Of two processes that do this to a new file at once, one is refused without the usual wait. */
async function switchToWal(sqlite: Sqlite.Database, attemptsLeft = 5): Promise<void> {
  try {
    sqlite.pragma('journal_mode = WAL');
  } catch (error) {
    if (Object(error).code !== 'SQLITE_BUSY' || attemptsLeft === 0) throw error;
    await sleep(WAL_RETRY_MS);
    await switchToWal(sqlite, attemptsLeft - 1);
  }
}

export async function openSqlite(dataDir: string): Promise<Engine> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const path = sqlitePath(dataDir);
  // It holds the keys, and the folder may have been there, open to all. SQLite gives its logs the same mode.
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const sqlite = new Sqlite(path);
  await switchToWal(sqlite);
  // "Sent" promises that the message outlives a power cut, which the default for WAL does not.
  sqlite.pragma('synchronous = FULL');
  sqlite.pragma('foreign_keys = ON');
  // Each `returning` fills a temporary table, and one that could spill to disk takes ten times as long to set up.
  sqlite.pragma('temp_store = MEMORY');
  const checkpoints = new Checkpoints(sqlite, openOnThread({ path, readonly: false }));
  return {
    db: new Kysely<Schema>({ dialect: new QueueingSqliteDialect({ database: reusingStatements(sqlite) }) }),
    slowReads: openOnThread({ path, readonly: true }),
    begin(writes) {
      checkpoints.expect(writes);
      // "Immediate" takes the lock first, so a command run beside the server makes us wait rather than fail.
      return 'begin immediate';
    },
    setUp: (migrate) => migrate(),
    forMigrations: (db) => db,
    stop: () => checkpoints.stop(),
  };
}
