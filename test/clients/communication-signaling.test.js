import assert from 'node:assert/strict';
import { EventEmitter, on, once } from 'node:events';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { HEARTBEAT_INTERVAL_MS, SILENCE_LIMIT_S } from '../../server/services/push-socket.ts';
import { manualClock, startServer } from '../support/server.js';
import { installBrowserGlobals } from './browser-globals.js';

const network = installBrowserGlobals();
const { CommunicationSignalingClient, ConnectionState } = createRequire(import.meta.url)(
  '@azure/communication-signaling',
);

const EVENTS = [
  'chatMessageReceived',
  'chatMessageEdited',
  'chatMessageDeleted',
  'typingIndicatorReceived',
  'participantsAdded',
  'participantsRemoved',
  'chatThreadPropertiesUpdated',
];
const silentLogger = { verbose() {}, info() {}, warning() {}, error() {} };
const plainHttpOnLoopback = {
  position: 'perCall',
  policy: {
    name: 'plainHttpOnLoopback',
    sendRequest(request, next) {
      network.checked(request.url);
      return next(Object.assign(request, { allowInsecureConnection: true }));
    },
  },
};

async function until(emitter, name, matches) {
  for await (const [value] of on(emitter, name)) if (matches(value)) return;
}

async function connect(t) {
  const clock = manualClock(Date.now());
  const server = await startServer({}, clock.now);
  network.allowed.add(new URL(server.url).host);
  const [mira, otto] = [await server.addUser('Mira'), await server.addUser('Otto')];
  const client = new CommunicationSignalingClient(
    { getToken: async () => ({ token: mira.token }) },
    silentLogger,
    {
      resourceEndpoint: server.url,
      additionalPolicies: [plainHttpOnLoopback],
    },
  );
  const heard = new EventEmitter();
  const states = [];
  for (const name of [...EVENTS, 'connectionChanged']) client.on(name, (value) => heard.emit(name, value));
  heard.on('connectionChanged', (state) => states.push(state));
  t.after(async () => {
    await client.stop(true);
    await server.dispose();
    assert.deepEqual(network.strays, []);
  });
  const registered = until(
    network.traffic,
    'response',
    ({ url, status }) => url.includes('/registrar/') && status === 202,
  );
  await Promise.all([registered, client.start()]);
  const hear = async (name, action) => (await Promise.all([once(heard, name), action()]))[0][0];
  return { server, clock, mira, otto, states, hear };
}

test('the signaling client receives a message, typing, an edit and a deletion', async (t) => {
  const { mira, otto, hear } = await connect(t);
  const received = await hear('chatMessageReceived', () => otto.send(mira.id, 'hello'));
  const { id, message, threadId, senderDisplayName, createdOn } = received;
  assert.deepEqual([message, threadId, senderDisplayName, +createdOn], ['hello', otto.id, 'Otto', +id]);

  const typing = await hear('typingIndicatorReceived', () =>
    otto.send(mira.id, '', { messagetype: 'Control/Typing' }),
  );
  assert.equal(typing.senderDisplayName, 'Otto');
  const edited = await hear('chatMessageEdited', () => otto.edit(mira.id, id, 'hello again'));
  assert.deepEqual([edited.id, edited.message, edited.editedOn > createdOn], [id, 'hello again', true]);
  const deleted = await hear('chatMessageDeleted', () => otto.remove(mira.id, id));
  assert.deepEqual([deleted.id, deleted.deletedOn > edited.editedOn], [id, true]);
});

test('the signaling client hears of a group’s members and topic, and takes no line for a message', async (t) => {
  const { mira, otto, hear } = await connect(t);
  const added = await hear('participantsAdded', () => otto.createGroup([mira]));
  const namesOf = (participants) => participants.map(({ displayName }) => displayName);
  assert.deepEqual(namesOf([added.addedBy, ...added.participantsAdded]), ['Otto', 'Otto', 'Mira']);
  const { threadId } = added;
  const set = (name, value) =>
    otto.request('PUT', `/v1/threads/${threadId}/properties?name=${name}`, { [name]: value });
  const renamed = await hear('chatThreadPropertiesUpdated', () => set('topic', '50%20off "été"'));
  assert.equal(renamed.properties.topic, '50%20off "été"');
  const { message } = await hear('chatMessageReceived', () =>
    set('joiningenabled', true).then(() => otto.send(threadId, 'hello')),
  );
  assert.equal(message, 'hello');
  const removed = await hear('participantsRemoved', () =>
    otto.request('DELETE', `/v1/threads/${threadId}/members/${mira.id}`),
  );
  assert.deepEqual(namesOf([removed.removedBy, ...removed.participantsRemoved]), ['Otto', 'Mira']);
});

test('the signaling client stays connected through heartbeats and pings', async (t) => {
  const { server, clock, mira, otto, states, hear } = await connect(t);
  for (let passed = 0; passed < 2 * SILENCE_LIMIT_S * 1000; passed += HEARTBEAT_INTERVAL_MS) {
    const echoed = until(network.traffic, 'sent', (frame) => frame === '2::');
    clock.advance(HEARTBEAT_INTERVAL_MS);
    server.services.pushHub.tick();
    await echoed;
    // The client pings after it answers a push.
    const ping = until(network.traffic, 'sent', (frame) => frame.includes('"ping"'));
    const answer = ping.then(() => until(network.traffic, 'received', (frame) => frame.startsWith('6:::')));
    await Promise.all([answer, hear('chatMessageReceived', () => otto.send(mira.id, `${passed}`))]);
  }
  assert.deepEqual(states, [ConnectionState.Connected]);
});

test('the signaling client comes back after a restart and gets what it missed', async (t) => {
  const { server, mira, otto, hear } = await connect(t);
  await hear('chatMessageReceived', () => otto.send(mira.id, 'before'));
  const { message } = await hear('chatMessageReceived', () =>
    server.restart().then(() => otto.send(mira.id, 'after')),
  );
  assert.equal(message, 'after');
});
