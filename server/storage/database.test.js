import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import Sqlite from 'better-sqlite3';
import { Database } from './database.ts';
import { saveUser } from './users.ts';

async function open(t) {
  const folder = await mkdtemp(join(tmpdir(), 'swc-test-'));
  const effectErrors = [];
  const database = await Database.open(folder, (error) => effectErrors.push(error.message));
  const outsider = new Sqlite(join(folder, 'swc.sqlite'), { readonly: true });
  t.after(async () => {
    outsider.close();
    await database.close();
    await rm(folder, { recursive: true });
  });
  return {
    effectErrors,
    /** What a second connection sees, which is only what has been committed. */
    committed: () => outsider.prepare('select id from users order by id').pluck().all().join(''),
    add: (id, andThen) =>
      database.write(async (transaction) => {
        await saveUser(transaction.db, { id, kind: 'account', displayName: id }, 0);
        return andThen?.(transaction);
      }),
  };
}

test('writes that arrive together share a commit, and their effects follow it', async (t) => {
  const { add, committed } = await open(t);
  const seen = [];
  const note = ({ afterCommit }) => {
    seen.push(committed());
    afterCommit(() => seen.push(committed()));
  };
  await Promise.all([add('a', note), add('b', note)]);
  assert.deepEqual(seen, ['', '', 'ab', 'ab']);
});

test('a write that fails is undone alone, and its effects never run', async (t) => {
  const { add, committed } = await open(t);
  const effect = t.mock.fn();
  const results = await Promise.allSettled([
    add('a'),
    add('b', ({ afterCommit }) => {
      afterCommit(effect);
      throw new Error('refused');
    }),
    add('c', ({ db }) => db.insertInto('users').values({ id: 'a' }).execute()),
    add('d'),
  ]);
  assert.deepEqual(
    results.map(({ status }) => status),
    ['fulfilled', 'rejected', 'rejected', 'fulfilled'],
  );
  assert.deepEqual([committed(), effect.mock.callCount()], ['ad', 0]);
});

test('an effect that throws is reported, and fails no committed write', async (t) => {
  const { add, committed, effectErrors } = await open(t);
  await Promise.all([add('a', ({ afterCommit }) => afterCommit(() => assert.fail('effect'))), add('b')]);
  assert.deepEqual([committed(), effectErrors], ['ab', ['effect']]);
});
