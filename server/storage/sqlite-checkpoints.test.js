import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, statSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { folderFor } from '../../test/support/commands.js';
import { Database } from './database.ts';
import { Checkpoints, COMMITS_PER_CHECKPOINT } from './sqlite-checkpoints.ts';
import { openOnThread } from './sqlite-on-thread.ts';

/** Each write takes `msPerWrite` by the clock that the checkpoints see. */
async function open(t, { msPerWrite, threadsFile = 'store', isOvertaken }) {
  const folder = await mkdtemp(join(tmpdir(), 'swc-checkpoints-'));
  const path = join(folder, 'store');
  const writer = new Sqlite(path);
  writer.exec('pragma journal_mode = wal; create table notes (text); pragma wal_checkpoint(truncate)');
  let now = 0;
  const thread = openOnThread({ path: join(folder, threadsFile), readonly: false }).withPlugin({
    transformQuery({ node }) {
      if (isOvertaken) writer.exec("begin; insert into notes values ('during a pass')");
      return node;
    },
    async transformResult({ result }) {
      if (isOvertaken) writer.exec('commit');
      return result;
    },
  });
  const checkpoints = new Checkpoints(writer, thread, () => now);
  t.after(async () => {
    await checkpoints.stop();
    writer.close();
    await rm(folder, { recursive: true });
  });
  return {
    /** Resolves once the thread, if it was asked, has done its part. */
    async write(count) {
      for (let done = 0; done < count; done++) {
        now += msPerWrite;
        checkpoints.expect(1);
        writer.prepare('insert into notes values (?)').run('x'.repeat(3000));
      }
      await checkpoints.copying;
    },
    logBytes: () => statSync(`${path}-wal`).size,
    /** The rows in the database's own file, without its log. */
    copied() {
      copyFileSync(path, `${path} alone`);
      const alone = new Sqlite(`${path} alone`);
      const count = alone.prepare('select count(*) from notes').pluck().get();
      alone.close();
      return count;
    },
  };
}

test('a busy server has its log copied by the thread', async (t) => {
  const { write, copied } = await open(t, { msPerWrite: 1 });
  await write(COMMITS_PER_CHECKPOINT - 1);
  assert.equal(copied(), 0);
  await write(1);
  assert.equal(copied(), COMMITS_PER_CHECKPOINT);
});

const LEFT_TO_THE_WRITER = {
  'a calm server': { msPerWrite: 100 },
  'a server whose thread fails': { msPerWrite: 1, threadsFile: 'missing' },
};

for (const [who, settings] of Object.entries(LEFT_TO_THE_WRITER))
  test(`${who} copies its log before the next write`, async (t) => {
    const { write, copied } = await open(t, settings);
    await write(COMMITS_PER_CHECKPOINT);
    assert.equal(copied(), 0);
    await write(1);
    assert.equal(copied(), COMMITS_PER_CHECKPOINT);
  });

test('the log starts afresh, although writes go on while the thread copies', async (t) => {
  const { write, logBytes } = await open(t, { msPerWrite: 1, isOvertaken: true });
  const round = () => write(COMMITS_PER_CHECKPOINT);
  await round();
  const first = logBytes();
  for (let rounds = 0; rounds < 5; rounds++) await round();
  assert.ok(logBytes() < first * 1.5, `${logBytes()} bytes, after ${first}`);
});

test('a store copies its log long before SQLite would, and leaves none when it is closed', async (t) => {
  const data = await folderFor(t);
  const database = await Database.open({ data }, assert.ifError);
  const write = (query) => database.write(({ db }) => query.execute(db));
  const bytes = 2_000_000;
  try {
    await write(sql`create table notes (text)`);
    await write(sql`insert into notes values (zeroblob(${bytes}))`);
    for (let done = 0; done < COMMITS_PER_CHECKPOINT * 2; done++)
      await write(sql`insert into notes values ('')`);
    const deadline = AbortSignal.timeout(30_000);
    while (statSync(join(data, 'swc.sqlite')).size < bytes) await sleep(10, undefined, { signal: deadline });
  } finally {
    await database.close();
  }
  assert.deepEqual(readdirSync(data), ['swc.sqlite']);
});
