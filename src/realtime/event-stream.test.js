import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { EventStream } from './event-stream.ts';

function envelope(id, messagetype = 'Text') {
  const resource = { id: String(id), from: '/8:otto', messagetype, properties: {} };
  return { id, resourceType: 'NewMessage', resource };
}

async function setUp(sources = { cursor: 5 }) {
  const clock = handClock();
  const log = [];
  let reader;
  const feedFor = (choice) => (given) => {
    reader = given;
    log.push(`start ${choice} from ${reader.cursor()}`);
    return { check() {}, stop: () => log.push(`stop ${choice}`) };
  };
  const stream = new EventStream('auto', { ...sources, feedFor }, clock, {
    events: (events) => log.push(events.map(({ kind, message }) => message?.id ?? kind).join(' ')),
    gap: () => log.push('gap'),
    status: ({ state }) => log.push(`${state} at ${clock.now()}`),
    unavailable: () => log.push('unavailable'),
  });
  await clock.advance();
  const report = (value) => reader.report(value);
  const bring = (after, ...ids) =>
    report({
      type: 'events',
      envelopes: ids.map((id) => envelope(id)),
      span: { after, upTo: ids.at(-1) ?? after },
    });
  return { clock, log, stream, report, bring };
}

const START = 'start auto from 5';

test('events that come twice are passed on once', async () => {
  const { log, bring } = await setUp();
  bring(3, 4, 5, 6);
  bring(5, 6, 7);
  bring(5, 6);
  assert.deepEqual(log, [START, '6', '7']);
});

test('events that start beyond the cursor are a gap, and so is an empty span there', async () => {
  const { log, bring } = await setUp();
  bring(6, 7);
  bring(5, 6);
  bring(9);
  bring(9, 10);
  assert.deepEqual(log, [START, 'gap', '7', 'gap', '10']);
});

test('a gap may move the cursor back, as after the server is restored from a backup', async () => {
  const { log, bring, report } = await setUp();
  report({ type: 'gap', cursor: 2 });
  bring(2, 3);
  assert.deepEqual(log, [START, 'gap', '3']);
});

test('typing is outside the log, and an unknown kind of event holds up no other', async () => {
  const { log, report, bring } = await setUp();
  report({ type: 'events', envelopes: [envelope(0, 'Control/Typing')] });
  report({
    type: 'events',
    envelopes: [{ id: 6, resourceType: 'Novel' }, envelope(7)],
    span: { after: 5, upTo: 7 },
  });
  bring(7, 8);
  assert.deepEqual(log, [START, 'typing', '7', '8']);
});

test('another transport goes on from the cursor, and nothing is heard after a stop', async () => {
  const { log, stream, bring } = await setUp();
  bring(5, 6);
  stream.choose('poll');
  stream.choose('poll');
  stream.stop();
  bring(6, 7);
  assert.deepEqual(log, [START, '6', 'stop auto', 'start poll from 6', 'stop poll']);
});

test('without a cursor it asks until it has one, and a check cuts the wait short', async () => {
  let tries = 0;
  const fetchCursor = () => (++tries < 4 ? Promise.reject(new Error('Down')) : Promise.resolve(9));
  const { clock, log, stream } = await setUp({ fetchCursor });
  await clock.advance(4000);
  stream.check();
  await stream.anchored;
  assert.deepEqual(log, [
    'offline at 0',
    'unavailable',
    'offline at 1000',
    'offline at 3718',
    'start auto from 9',
  ]);
});
