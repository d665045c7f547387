import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock, seededRandom } from '../../test/support/node-clock.js';
import { memoryStorage } from '../../test/support/node-platform.js';
import { RequestFailure } from '../rules/failure.ts';
import { Outbox } from './outbox.ts';
import { Sender } from './sender.ts';

/** A text's first letter is its conversation. */
function setUp(...texts) {
  const clock = handClock({ random: seededRandom(1) });
  const outbox = new Outbox(memoryStorage()(), clock);
  const signIn = new AbortController();
  const log = [];
  const requests = [];
  const send = (_id, message, signal) =>
    new Promise((resolve, reject) => {
      log.push(`send ${message.content}`);
      requests.push({ ...message, resolve, reject });
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  const sender = new Sender(outbox, { send }, signIn.signal, {
    stored: ({ content, clientId }) => (log.push(`stored ${content}`), outbox.remove(clientId)),
    failed: ({ content }, { status }) => log.push(`failed ${content} ${status}`),
  });
  for (const text of texts) {
    outbox.add(text[0], text);
    sender.flush(text[0]);
  }
  function answer(text, status) {
    const { resolve, reject } = requests.findLast(({ content }) => content === text);
    if (status === 201) resolve(1);
    else reject(new RequestFailure(status, 'Refused'));
    return clock.advance();
  }
  return { clock, outbox, sender, signIn, log, requests, answer };
}

test('one message at a time goes out in each conversation', async () => {
  const { log, answer } = setUp('a1', 'a2', 'b1');
  await answer('a1', 201);
  assert.deepEqual(log, ['send a1', 'send b1', 'stored a1', 'send a2']);
});

test('a message that does not get through holds up those behind it, and keeps its id', async () => {
  const { log, answer, sender, requests } = setUp('a1', 'a2');
  await answer('a1', 0);
  assert.deepEqual([...sender.stalled], ['a']);
  sender.flushAll();
  await answer('a1', 201);
  assert.deepEqual(log, ['send a1', 'failed a1 0', 'send a1', 'stored a1', 'send a2']);
  assert.deepEqual([requests[1].clientId, sender.stalled.size], [requests[0].clientId, 0]);
});

test('a refused message steps aside until its writer tries again', async () => {
  const { log, answer, sender, outbox } = setUp('a1', 'a2');
  await answer('a1', 403);
  await answer('a2', 201);
  sender.flushAll();
  log.push('retry');
  sender.retry(outbox.items[0]);
  assert.deepEqual(log, ['send a1', 'failed a1 403', 'send a2', 'stored a2', 'retry', 'send a1']);
});

test('after a reconnect, a request that may be stuck is made again', async () => {
  const { clock, log, sender } = setUp('a1', 'a2');
  sender.flushAll();
  await clock.advance();
  assert.deepEqual(log, ['send a1', 'send a1']);
});

test('a lost reply is no failure once the message’s event has come', async () => {
  const { log, answer, outbox } = setUp('a1', 'a2');
  outbox.remove(outbox.items[0].clientId);
  await answer('a1', 0);
  assert.deepEqual(log, ['send a1', 'send a2']);
});

test('when the sign-in ends, what is left stays in the outbox', async () => {
  const { log, answer, outbox, signIn } = setUp('a1', 'a2');
  signIn.abort();
  await answer('a1', 401);
  assert.deepEqual([log, outbox.items.map(({ refusal }) => refusal)], [['send a1'], [undefined, undefined]]);
});
