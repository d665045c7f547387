import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { RequestFailure } from '../rules/failure.ts';
import { Contacts } from './contacts.ts';

const person = (name) => ({ id: `8:${name.toLowerCase()}`, name });
const NOTHING = { isWhole: false, contacts: [], removedIds: [], blocked: [], groups: [], invites: [] };

async function setUp(t, isGuest = false) {
  const clock = handClock();
  const end = new AbortController();
  t.after(() => end.abort());
  const calls = [];
  const changes = (since) => new Promise((resolve, reject) => calls.push({ since, resolve, reject }));
  const contacts = new Contacts({
    user: { isGuest },
    tasks: { clock, unfinished: new Set(), ready: Promise.resolve(), ended: end.signal },
    services: async () => ({ contacts: { changes } }),
  });
  await clock.advance();
  const answer = (fields) => (calls.at(-1).resolve({ ...NOTHING, ...fields }), clock.advance());
  const fail = (status) => (calls.at(-1).reject(new RequestFailure(status, 'No')), clock.advance(120_000));
  return { clock, calls, contacts, answer, fail, names: () => contacts.all.map(({ name }) => name) };
}

test('an event brings a delta, even if it comes during a fetch', async (t) => {
  const { calls, contacts, answer, names } = await setUp(t);
  contacts.hear({ kind: 'contacts' });
  await answer({ isWhole: true, contacts: ['Zoe', 'Room 10', 'otto'].map(person), since: '1' });
  await answer({ contacts: ['Room 9', 'Émile', 'Otto'].map(person), removedIds: ['8:zoe'], since: '2' });
  assert.deepEqual(names(), ['Émile', 'Otto', 'Room 9', 'Room 10']);
  assert.deepEqual(
    calls.map(({ since }) => since),
    [undefined, '1'],
  );
});

test('after a gap everything is fetched again, even if a delta was on its way', async (t) => {
  const { calls, contacts, answer, names } = await setUp(t);
  contacts.backfill();
  await answer({ isWhole: true, contacts: [person('Zoe')], since: '1' });
  await answer({ isWhole: true, contacts: [person('Pia')], since: '2' });
  assert.deepEqual(names(), ['Pia']);
  assert.deepEqual(
    calls.map(({ since }) => since),
    [undefined, undefined],
  );
});

test('a fault counts as lasting at the third try, and ends with a success', async (t) => {
  const { contacts, answer, fail } = await setUp(t);
  const seen = [];
  for (let tries = 0; tries < 3; tries++) seen.push(await fail(503).then(() => contacts.failure?.status));
  assert.deepEqual(seen, [undefined, undefined, 503]);
  await answer({ isWhole: true, since: '1' });
  assert.deepEqual([contacts.failure, contacts.isLoaded], [undefined, true]);
});

test('a guest’s contacts are never asked for', async (t) => {
  const { calls, contacts } = await setUp(t, true);
  assert.deepEqual([calls.length, contacts.isLoaded], [0, true]);
});
