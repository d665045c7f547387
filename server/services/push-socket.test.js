import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { test } from 'node:test';
import { ACTIVE_TIMEOUT_S } from '../../src/protocol/wire.ts';
import { until } from '../../test/support/files.js';
import { twoPeople } from '../../test/support/server.js';
import { openSocket } from '../../test/support/socket.js';
import { CAPS } from './limit-table.ts';
import { findEndpoint } from '../storage/endpoints.ts';
import { SEEN_INTERVAL_MS } from './endpoints.ts';
import { ENDPOINT_IDLE_MS } from './housekeeping.ts';
import { EXPIRY_NOTICE_MS, HEARTBEAT_INTERVAL_MS, SILENCE_LIMIT_S } from './push-socket.ts';

async function connected(t, flags) {
  const scene = await twoPeople(t, flags);
  const { server, clock, mira } = scene;
  const socket = await openSocket(mira);
  const id = randomUUID();
  await socket.register({ id, appId: 'other' });
  return {
    ...scene,
    socket,
    id,
    pass: (ms) => {
      clock.advance(ms);
      server.services.pushHub.tick();
    },
    endpoint: async () => {
      await server.services.pushHub.saveProgress(mira.id);
      return findEndpoint(server.database.db, { userId: mira.id, id });
    },
  };
}

test('a socket is greeted with a connect frame and its time to live', async (t) => {
  const { socket } = await connected(t, { 'token-lifetime': 600 });
  const [connect, { name, args }] = socket.greeting;
  assert.deepEqual([connect.kind, name, args], ['connect', 'trouter.connected', [{ ttl: 600 }]]);
});

test('echoing heartbeats keeps the socket open and the endpoint from expiring', async (t) => {
  const { server, socket, pass, endpoint } = await connected(t);
  for (let passed = 0; passed <= ENDPOINT_IDLE_MS; passed += 2 * HEARTBEAT_INTERVAL_MS) {
    pass(2 * HEARTBEAT_INTERVAL_MS);
    assert.deepEqual(await socket.next(), { kind: 'heartbeat' });
    socket.send({ kind: 'heartbeat' });
    socket.raw.ping();
    await once(socket.raw, 'pong');
  }
  await server.services.housekeeping.sweep();
  assert.ok(await endpoint());
});

test('a silent client is closed', async (t) => {
  const { socket, pass } = await connected(t);
  pass(SILENCE_LIMIT_S * 1000 + 1);
  assert.deepEqual(await socket.closed, { code: 1008, reason: 'silent' });
});

test('a client that pings but never answers a push is closed', async (t) => {
  const { socket, pass, mira, otto } = await connected(t);
  await otto.send(mira.id, 'hello');
  await socket.push(null);
  pass(SILENCE_LIMIT_S * 1000);
  await socket.ask();
  pass(1);
  assert.equal((await socket.closed).reason, 'silent');
});

test('user.activity marks the endpoint active for a while, or inactive at once', async (t) => {
  const { socket, clock, endpoint } = await connected(t);
  await socket.ask('user.activity', [{ state: 'active', cv: 'a.1' }]);
  // Nothing is saved until the socket has read its registration.
  assert.equal(
    await until(async () => (await endpoint()).activeUntil),
    clock.now() + ACTIVE_TIMEOUT_S * 1000,
  );
  await socket.ask('user.activity', [{ state: 'inactive' }]);
  assert.equal((await endpoint()).activeUntil, 0);
});

test('an event that the server has no use for is still answered', async (t) => {
  const { socket } = await connected(t);
  assert.deepEqual(await socket.ask('user.authenticate', [{ headers: {} }]), []);
});

test('a client is asked to reconnect before its token expires, and closed when it does', async (t) => {
  const { socket, pass } = await connected(t, { 'token-lifetime': 65 });
  pass(65_000 - EXPIRY_NOTICE_MS);
  assert.equal((await socket.next()).name, 'trouter.reconnect');
  pass(EXPIRY_NOTICE_MS);
  assert.deepEqual(await socket.closed, { code: 1008, reason: 'token-expired' });
});

test('nothing is pushed once the token has expired', async (t) => {
  const { server, socket, clock, mira } = await connected(t, { 'token-lifetime': 10 });
  clock.advance(10_000);
  await (await server.addUser('Pia')).send(mira.id, 'too late');
  assert.equal(await socket.next(), undefined);
});

test('signing out closes that session’s sockets and no others', async (t) => {
  const { server, socket, mira } = await connected(t);
  const other = await openSocket(await server.signInAgain(mira));
  await mira.request('POST', '/api/users/self/logout');
  assert.deepEqual(await socket.closed, { code: 1008, reason: 'session-ended' });
  assert.deepEqual(await other.ask(), []);
});

test('a session that another process ended is noticed within a minute', async (t) => {
  const { server, socket, pass } = await connected(t);
  await server.database.write(({ db }) => db.deleteFrom('sessions').execute());
  pass(SEEN_INTERVAL_MS);
  assert.equal((await socket.closed).reason, 'session-ended');
});

test('a socket whose endpoint is deleted is closed, so its client registers again', async (t) => {
  const { socket, mira, id } = await connected(t);
  await mira.request('DELETE', `/v1/users/ME/endpoints/${id}`);
  assert.equal((await socket.closed).reason, 'endpoint-gone');
});

test('so is one that had not yet read its registration', async (t) => {
  const { server, mira } = await twoPeople(t);
  let letRead;
  t.mock.method(server.services.pushHub, 'saveProgress', () => new Promise((resolve) => (letRead = resolve)));
  const socket = await openSocket(mira);
  const id = randomUUID();
  await socket.register({ id, cursor: 0 });
  await mira.request('DELETE', `/v1/users/ME/endpoints/${id}`);
  letRead();
  await until(() => socket.raw.readyState === socket.raw.CLOSED);
  assert.equal((await socket.closed).reason, 'endpoint-gone');
});

test('a second socket on one allocation replaces the first and carries on from it', async (t) => {
  const { socket, mira, otto } = await connected(t);
  await otto.send(mira.id, 'one');
  await socket.push();
  await socket.ask();
  const second = await openSocket(mira, socket.allocation);
  assert.equal((await socket.closed).reason, 'replaced');
  await otto.send(mira.id, 'two');
  assert.equal((await second.push()).event.resource.content, 'two');
});

test('a frame that breaks the protocol closes the socket', async (t) => {
  const { mira } = await twoPeople(t);
  const frames = [
    '',
    'hello',
    '3:::not JSON',
    '3:::null',
    '3:::{"id":"1","status":200}',
    '3:::{"id":1}',
    '5:1+::null',
    '5:1+::{"name":7}',
    '5:1+::{"name":"user.activity","args":[null]}',
    Buffer.from('2::'),
  ];
  for (const frame of frames) {
    const socket = await openSocket(mira);
    socket.raw.send(frame);
    assert.deepEqual(await socket.closed, { code: 1008, reason: 'bad-frame' }, String(frame));
  }
  const socket = await openSocket(mira);
  socket.raw.send('2::'.padEnd(CAPS.frameBytes + 1));
  assert.equal((await socket.closed).code, 1009);
});

test('on shutdown a client is asked to reconnect, and an answer on its way still counts', async (t) => {
  const { server, socket, mira, otto, id } = await connected(t);
  await otto.send(mira.id, 'one');
  const push = await socket.push(null);
  const restarted = server.restart();
  assert.equal((await socket.next()).name, 'trouter.reconnect');
  socket.answer(push);
  assert.deepEqual(await socket.closed, { code: 1001, reason: 'shutdown' });
  await restarted;
  assert.equal(await (await openSocket(mira)).register({ id, appId: 'other' }), 1);
});

test('a client that reads nothing does not hold up a shutdown', async (t) => {
  const { server, socket, mira, otto } = await connected(t);
  socket.raw.pause();
  await otto.send(mira.id, 'never answered');
  await server.close();
  socket.raw.resume();
  assert.equal((await socket.closed).reason, 'shutdown');
});
