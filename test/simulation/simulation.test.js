import assert from 'node:assert/strict';
import { test } from 'node:test';
import { simulate } from './simulate.js';

const MOVES = 300;

for (const [seed, transport] of [
  [1, 'poll'],
  [2, 'socket'],
  [1, 'auto'],
]) {
  test(`seed ${seed} by ${transport} loses, doubles and reorders nothing`, async () => {
    const { error, messages } = await simulate({ seed, transport, moves: MOVES });
    assert.ifError(error);
    assert.ok(messages > 50);
  });
}

test('a seed replays step for step, and another seed differs', async () => {
  const traceOf = async (seed) => (await simulate({ seed, transport: 'auto', moves: 60 })).trace;
  const first = await traceOf(3);
  assert.deepEqual(await traceOf(3), first);
  assert.notDeepEqual(await traceOf(4), first);
});
