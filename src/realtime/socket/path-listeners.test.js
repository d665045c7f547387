import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../../test/support/node-clock.js';
import { PathListeners } from './path-listeners.ts';

function setUp() {
  const clock = handClock();
  const listeners = new PathListeners(clock);
  const sent = [];
  const push = (path, isOpen = true) =>
    listeners.dispatch(path, { id: 7 }, 5000, (response) => isOpen && sent.push(response) > 0);
  return { clock, listeners, sent, push };
}

test('the longest matching path handles a request; none is 404, and a throw is 500', () => {
  const { clock, listeners, sent, push } = setUp();
  listeners.add('/calls', (_request, answer) => answer(200));
  listeners.add('/calls/broken', () => assert.fail());
  for (const path of ['/calls/1', '/calls/broken/1', '/other']) push(path);
  assert.deepEqual(
    sent,
    [200, 500, 404].map((status) => ({ id: 7, status, headers: {}, body: '' })),
  );
  assert.equal(clock.pendingTimers(), 0);
});

test('a request that is not answered in time gets 504, and the late answer gets code 1', async () => {
  const { clock, listeners, sent, push } = setUp();
  let answer;
  listeners.add('/', (_request, given) => (answer = given));
  push('/slow');
  await clock.advance(4999);
  assert.deepEqual(sent, []);
  await clock.advance(1);
  assert.equal(answer(200), 1);
  assert.deepEqual(sent, [{ id: 7, status: 504, headers: { 'Trouter-Responder': 'ClientLib' }, body: '' }]);
});

test('a second answer gets code 2, and one with no socket gets code 4', () => {
  const { listeners, sent, push } = setUp();
  const codes = [];
  listeners.add('/', (_request, answer) => codes.push(answer(200), answer(200)));
  push('/');
  push('/', false);
  assert.deepEqual([codes, sent.length], [[0, 2, 4, 2], 1]);
});

test('a path must be plain, and has one listener', () => {
  const { listeners } = setUp();
  listeners.add('/taken', () => undefined);
  for (const path of ['relative', '/a?b', '/a#b', '/taken'])
    assert.throws(() => listeners.add(path, () => undefined));
});
