import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import { test } from 'node:test';
import { WebSocketServer } from 'ws';
import { JanusSession, KEEP_ALIVE_MS, REQUEST_TIMEOUT_MS } from './session.ts';

/** A session whose far end answers only when the test does. Its timers move by hand. */
async function sessionFor(t) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
  let session;
  const lost = new Promise((resolve) => {
    session = new JanusSession(`ws://127.0.0.1:${server.address().port}`, 'secret', resolve);
  });
  t.after(() => {
    session.close();
    server.close();
  });
  const [socket] = await once(server, 'connection');
  const requests = on(socket, 'message');
  const next = async () => JSON.parse((await requests.next()).value[0]);
  const reply = ({ transaction }, fields) => socket.send(JSON.stringify({ transaction, ...fields }));
  reply(await next(), { janus: 'success', data: { id: 7 } });
  const first = session.request('ping');
  reply(await next(), { janus: 'pong' });
  await first;
  return { session, lost, socket, next, reply };
}

test('a session is kept alive, and is lost when Janus freezes', async (t) => {
  const { session, lost, next } = await sessionFor(t);
  t.mock.timers.tick(KEEP_ALIVE_MS);
  const { janus, session_id, apisecret } = await next();
  assert.deepEqual([janus, session_id, apisecret], ['keepalive', 7, 'secret']);
  t.mock.timers.tick(REQUEST_TIMEOUT_MS);
  assert.match((await lost).message, /in time/);
  await assert.rejects(session.request('ping'), /in time/);
});

test('a request that a plugin only acknowledges times out alone', async (t) => {
  const { session, next, reply } = await sessionFor(t);
  const stuck = session.request('message');
  reply(await next(), { janus: 'ack' });
  const behind = session.request('ping');
  reply(await next(), { janus: 'pong' });
  await behind;
  t.mock.timers.tick(REQUEST_TIMEOUT_MS);
  await assert.rejects(stuck, /in time/);

  const later = session.request('ping');
  let request;
  do reply((request = await next()), { janus: 'ack' });
  while (request.janus !== 'ping');
  await later;
});

test('a server that is not Janus is said to be so', async (t) => {
  const { lost, socket } = await sessionFor(t);
  socket.send('null');
  assert.match((await lost).message, /not Janus/);
});
