import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock, seededRandom } from '../../../test/support/node-clock.js';
import {
  FAILS,
  HANGS,
  recordingReader,
  reply,
  scriptedFetch,
  steadyCredentials,
} from '../../../test/support/node-network.js';
import { handPage } from '../../../test/support/node-platform.js';
import { AuthorizedHttp } from '../../api/authorized-http.ts';
import { HttpClient } from '../../api/http-client.ts';
import { decodeFrame, encodeFrame, SocketEvent } from '../../protocol/socket.ts';
import { SocketTransport } from './socket-transport.ts';

const STEPS = {
  '/v4/a': 'allocate',
  '/socket.io/1/': 'handshake',
  '/v4/h': 'health',
  '/registrar/v3/registrations': 'register',
};

/** `script` overrides a step's answer. With `pongs` or `greets` false, the socket leaves that out. */
async function setUp(script = {}, random) {
  const clock = handClock({ random });
  const log = [];
  const note = (text) => log.push(`${clock.now()} ${text}`);
  const { fetch, requests } = scriptedFetch(clock, ({ url, body }) => {
    const step = STEPS[url.pathname] ?? 'unregister';
    note(step);
    if (step === 'handshake') return new Response('sid:70:70:websocket');
    return (
      script[step] ??
      reply(200, { connectparams: {}, ttl: '86400', healthUrl: '/v4/h', cursor: body?.cursor })
    );
  });
  const scene = { clock, log, script, requests };
  function openSocket(_url, listener) {
    const receive = (frame) => queueMicrotask(() => listener.receive(encodeFrame(frame)));
    Object.assign(scene, { receive, drop: () => listener.closed() });
    note('open');
    if (script.greets !== false) receive({ kind: 'event', name: SocketEvent.Connected });
    return {
      close: () => note('close'),
      send(text) {
        const { kind, name, id, data } = decodeFrame(text);
        note(`sent ${name ?? (data ? JSON.parse(data).status : kind)}`);
        if (name === 'ping' && script.pongs !== false) receive({ kind: 'answer', id });
        return true;
      },
    };
  }
  const platform = { clock, page: handPage(), network: { fetch, openSocket } };
  const http = new AuthorizedHttp(new HttpClient('https://chat.test', platform), steadyCredentials());
  scene.transport = new SocketTransport(http, platform, recordingReader(clock, log, 5));
  /** What happened since the last call, once `ms` have passed. */
  scene.after = (ms) => clock.advance(ms).then(() => log.splice(0));
  scene.opening = await scene.after(0);
  return scene;
}

test('it allocates, connects and registers, and a stop unregisters', async () => {
  const { opening, transport, after, clock } = await setUp();
  assert.deepEqual(opening, ['0 allocate', '0 handshake', '0 open', '0 register', '0 online socket']);
  transport.stop();
  assert.deepEqual(await after(0), ['0 close', '0 unregister']);
  assert.equal(clock.pendingTimers(), 0);
});

test('heartbeats are returned, events acknowledged, and an unreadable one is answered with 500', async () => {
  const { receive, after } = await setUp();
  const push = (body) =>
    receive({ kind: 'message', data: JSON.stringify({ url: '/v4/f/c/messaging', headers: {}, body }) });
  receive({ kind: 'heartbeat' });
  push('{"id":6}');
  push('{');
  assert.deepEqual(await after(0), ['0 sent heartbeat', '0 events 6', '0 sent 200', '0 sent 500']);
});

test('it pings every 40 s, and reconnects when a ping goes 5 s without an answer', async () => {
  const { script, after } = await setUp();
  assert.deepEqual(await after(80_000), ['40000 sent ping', '80000 sent ping']);
  script.pongs = false;
  assert.deepEqual(await after(46_000), [
    '120000 sent ping',
    '125000 offline socket',
    ...['health', 'close', 'handshake', 'open', 'register', 'online socket'].map((step) => `126000 ${step}`),
  ]);
});

test('in a call it pings every 5 s and waits 2 s, until activity has ceased for 30 s', async () => {
  const { transport, script, after } = await setUp();
  transport.markActive('in-call');
  const pings = (await after(70_000)).filter((line) => line.endsWith('ping')).map((line) => parseInt(line));
  assert.deepEqual(pings, [0, 5000, 10_000, 15_000, 20_000, 25_000, 30_000, 70_000]);
  script.pongs = false;
  transport.markActive('in-call');
  assert.deepEqual(await after(2000), [
    '70000 sent ping',
    '70000 sent user.activity',
    '72000 offline socket',
  ]);
});

test('a socket has 30 s to connect, and a request 10 s', async () => {
  assert.deepEqual(await (await setUp({ greets: false })).after(30_000), ['30000 offline socket']);
  assert.deepEqual(await (await setUp({ allocate: HANGS })).after(10_000), ['10000 offline socket']);
});

test('waits double up to 30 s, the second failure says unavailable, and a check cuts a wait short', async () => {
  const { transport, after } = await setUp({ allocate: FAILS });
  const news = (lines) => lines.filter((line) => !line.includes('offline'));
  assert.deepEqual(news(await after(100_000)), [
    '1000 allocate',
    '1000 unavailable',
    ...[3000, 7000, 15_000, 31_000, 61_000, 91_000].map((time) => `${time} allocate`),
  ]);
  transport.check();
  assert.deepEqual(news(await after(0)), ['100000 allocate']);
});

test('it registers again 30 s before the hour is up', async () => {
  const { after } = await setUp();
  assert.deepEqual(
    (await after(3_600_000)).filter((line) => line.endsWith('register')),
    ['3570000 register'],
  );
});

test('lost messages are acknowledged, and the new registration tells where the log goes on', async () => {
  const { receive, script, after } = await setUp();
  script.register = reply(202, { cursor: 90 });
  receive({ kind: 'event', name: SocketEvent.MessageLoss, args: [] });
  assert.deepEqual(await after(0), [
    '0 sent trouter.processed_message_loss',
    '0 register',
    '0 gap 90',
    '0 online socket',
  ]);
});

test('each allocation has an endpoint of its own, so a late registration cannot divert a newer one’s events', async () => {
  const { script, after, requests } = await setUp(
    { register: reply(400, { errorCode: 400 }) },
    seededRandom(1),
  );
  script.register = undefined;
  await after(1000);
  const ids = requests.flatMap(({ body }) => body?.registrationId ?? []);
  assert.deepEqual([ids.length, new Set(ids).size], [2, 2]);
});
