import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { recordingReader } from '../../test/support/node-network.js';
import { handPage } from '../../test/support/node-platform.js';
import { Connection } from './connection.ts';

async function setUp(choice, { canLoad = true } = {}) {
  const clock = handClock();
  const page = handPage();
  const log = [];
  const readers = {};
  const starter = (name) => (reader) => {
    const note = (verb) => () => void log.push(`${clock.now()} ${verb} ${name}`);
    readers[name] = reader;
    note('start')();
    return { check: note('check'), stop: note('stop') };
  };
  const transports = {
    startPoll: starter('poll'),
    loadSocket: () => (canLoad ? Promise.resolve(starter('socket')) : Promise.reject(new Error('Blocked'))),
  };
  const connection = new Connection(choice, transports, { clock, page }, recordingReader(clock, log));
  await clock.advance();
  const say = (transport, state) =>
    readers[transport].report({ type: 'status', status: { state, transport } });
  return { clock, page, log, readers, say, connection };
}

const OPENING = ['0 connecting socket', '0 start socket'];

test('a socket that connects in time is all that is started', async () => {
  const { clock, log, say } = await setUp('auto');
  await clock.advance(1999);
  say('socket', 'online');
  await clock.advance(60_000);
  assert.deepEqual(log, [...OPENING, '1999 online socket']);
});

test('the poll stands in for a socket that is silent for 2 s, until it connects', async () => {
  const { clock, log, say } = await setUp('auto');
  await clock.advance(2000);
  say('poll', 'online');
  say('socket', 'online');
  assert.deepEqual(log, [
    ...OPENING,
    '2000 start poll',
    '2000 online poll',
    '2000 stop poll',
    '2000 online socket',
  ]);
});

test('when the socket fails the poll speaks for the connection, and hurries the socket once the server is back', async () => {
  const { log, say, readers } = await setUp('auto');
  say('socket', 'online');
  say('socket', 'offline');
  say('poll', 'offline');
  say('socket', 'offline');
  readers.socket.report({ type: 'unavailable' });
  say('poll', 'online');
  say('socket', 'online');
  assert.deepEqual(log.slice(OPENING.length), [
    '0 online socket',
    '0 connecting poll',
    '0 start poll',
    '0 offline poll',
    '0 check socket',
    '0 online poll',
    '0 stop poll',
    '0 online socket',
  ]);
});

test('the poll is used when the socket’s code cannot be loaded', async () => {
  const { log } = await setUp('auto', { canLoad: false });
  assert.deepEqual(log, ['0 connecting socket', '0 connecting poll', '0 start poll']);
});

test('a transport that was asked for by name has no stand-in', async () => {
  const { clock, log, say, readers } = await setUp('socket');
  say('socket', 'offline');
  readers.socket.report({ type: 'unavailable' });
  await clock.advance(60_000);
  assert.deepEqual(log, [...OPENING, '0 offline socket', '0 unavailable']);
  assert.deepEqual((await setUp('poll')).log, ['0 connecting poll', '0 start poll']);
});

test('it stops while the browser is offline, but not when the page loses focus', async () => {
  const { clock, page, log, connection } = await setUp('auto');
  page.set({ isFocused: false, isVisible: false });
  page.set({ isOnline: false });
  await clock.advance(5000);
  page.set({ isOnline: true });
  await clock.advance();
  connection.stop();
  page.set({ isOnline: true });
  await clock.advance(5000);
  assert.deepEqual(log.slice(OPENING.length), [
    '0 stop socket',
    '0 offline socket',
    '5000 connecting socket',
    '5000 start socket',
    '5000 stop socket',
  ]);
});
