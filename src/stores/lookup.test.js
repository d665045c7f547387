import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { RequestFailure } from '../rules/failure.ts';
import { Lookup, SEARCH_DEBOUNCE_MS } from './lookup.ts';

function setUp() {
  const clock = handClock();
  const calls = [];
  const find = (query, signal, before) =>
    new Promise((resolve, reject) => calls.push({ query, signal, before, resolve, reject }));
  const lookup = new Lookup(clock, find);
  const ask = (query) => (lookup.ask(query), clock.advance(SEARCH_DEBOUNCE_MS));
  return { clock, calls, lookup, ask };
}

test('it asks once typing pauses', async () => {
  const { clock, calls, lookup } = setUp();
  for (const query of ['f', 'fe', 'fern']) {
    lookup.ask(query);
    await clock.advance(SEARCH_DEBOUNCE_MS - 1);
  }
  assert.equal(calls.length, 0);
  await clock.advance(1);
  assert.deepEqual(
    calls.map(({ query }) => query),
    ['fern'],
  );
});

test('a late answer or failure for an earlier query is dropped', async () => {
  const { clock, calls, lookup, ask } = setUp();
  for (const query of ['a', 'b', 'c']) await ask(query);
  calls[2].resolve('C');
  calls[0].resolve('A');
  calls[1].reject(new Error('late'));
  await clock.advance();
  assert.deepEqual(
    [lookup.found, lookup.failure, lookup.isBusy],
    [{ query: 'c', value: 'C' }, undefined, false],
  );
  assert.deepEqual(
    calls.map(({ signal }) => signal.aborted),
    [true, true, false],
  );
});

test('a failure to get more keeps what was found, and a retry goes on from there', async () => {
  const { clock, calls, lookup, ask } = setUp();
  await ask('a');
  calls[0].resolve([1]);
  await clock.advance();
  lookup.more();
  lookup.more();
  calls[1].reject(new RequestFailure(503, 'Busy'));
  await clock.advance();
  assert.deepEqual([lookup.found.value, lookup.failure.status], [[1], 503]);
  lookup.retry();
  assert.deepEqual(
    calls.map(({ before }) => before),
    [undefined, [1], [1]],
  );
});
