import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { registrationBody } from '../../src/protocol/socket-schemas.ts';
import { AFTER_HEADER, SocketPath } from '../../src/protocol/socket.ts';
import { MESSAGE_PROPERTIES_FEATURE, Resource } from '../../src/protocol/wire.ts';
import { logReadHeld } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';
import { allocate, openSocket, registrationFor } from '../../test/support/socket.js';
import { findUser } from '../storage/users.ts';
import { EVENT_RETENTION_MS } from './housekeeping.ts';
import { MAX_PUSH_ATTEMPTS, MAX_UNANSWERED_PUSHES } from './push-window.ts';

const summary = ({ event, headers }) => [event.id, headers[AFTER_HEADER], event.resource.content];

async function registered(user, options) {
  const socket = await openSocket(user);
  await socket.register(options);
  return socket;
}

test('each event is pushed as one envelope that names the event before it', async (t) => {
  const { mira, otto } = await twoPeople(t);
  await otto.send(mira.id, 'seen');
  await otto.send(mira.id, 'missed');
  const socket = await openSocket(mira);
  assert.equal(await socket.register({ cursor: 1 }), 1);
  const first = await socket.push();
  assert.deepEqual(summary(first), [2, '1', 'missed']);
  assert.equal(first.method, 'POST');
  assert.equal(first.url, `${new URL(socket.allocation.surl).pathname}messaging`);

  await otto.send(mira.id, '', { messagetype: 'Control/Typing' });
  assert.deepEqual(summary(await socket.push()), [0, undefined, '']);
  const id = await otto.send(mira.id, 'live');
  assert.deepEqual(summary(await socket.push()), [3, '2', 'live']);
  await otto.edit(mira.id, id, 'edited');
  const edit = await socket.push();
  assert.deepEqual([edit.event.resourceType, ...summary(edit)], ['MessageUpdate', 4, '3', 'edited']);
});

test('a registration with a cursor starts delivery again from there', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const id = randomUUID();
  const socket = await registered(mira, { id, cursor: 0 });
  for (const text of ['one', 'two']) await otto.send(mira.id, text).then(() => socket.push());
  await socket.register({ id, cursor: 1 });
  assert.deepEqual(summary(await socket.push()), [2, '1', 'two']);
});

test('a cursor that the log cannot continue from is answered with the newest', async (t) => {
  const { mira, otto } = await twoPeople(t);
  await otto.send(mira.id, 'one');
  const socket = await openSocket(mira);
  assert.equal(await socket.register({ cursor: 99 }), 1);
  await otto.send(mira.id, 'two');
  assert.deepEqual(summary(await socket.push()), [2, '1', 'two']);
});

test('registering on a second connection moves delivery there, with nothing repeated', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const options = { id: randomUUID(), appId: 'other' };
  const first = await registered(mira, options);
  await otto.send(mira.id, 'one');
  await first.push();
  await first.ask();
  const second = await registered(mira, options);
  await otto.send(mira.id, 'two');
  assert.deepEqual(summary(await second.push()), [2, '1', 'two']);
  assert.deepEqual(await first.ask(), []);
});

test('renewing a registration without a cursor repeats nothing that is on its way', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const options = { id: randomUUID(), appId: 'other' };
  const socket = await registered(mira, options);
  await otto.send(mira.id, 'one');
  await socket.push(null);
  await socket.register(options);
  await otto.send(mira.id, 'two');
  assert.deepEqual(summary(await socket.push()), [2, '1', 'two']);
});

test('a client without a cursor resumes at its first unanswered event, even after a restart', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const options = { id: randomUUID(), appId: 'other' };
  const socket = await registered(mira, options);
  for (const status of [200, 404, null, 200])
    await otto.send(mira.id, `${status}`).then(() => socket.push(status));
  socket.raw.close();
  await socket.closed;
  await server.restart();
  assert.deepEqual(summary(await (await registered(mira, options)).push()), [3, '2', 'null']);
});

test('a push that the client fails on is repeated a few times, then passed over', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const socket = await registered(mira);
  await otto.send(mira.id, 'poison');
  for (let attempt = 0; attempt < MAX_PUSH_ATTEMPTS; attempt++) {
    assert.deepEqual(summary(await socket.push(attempt ? 504 : 500)), [1, '0', 'poison']);
  }
  assert.deepEqual(await socket.ask(), []);
});

test('a reader that does not answer gets one window, and the rest in order once it does', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const socket = await registered(mira);
  const total = MAX_UNANSWERED_PUSHES * 2 + 5;
  await Promise.all(Array.from({ length: total }, (_, n) => otto.send(mira.id, `${n}`)));
  const pushes = [];
  while (pushes.length < MAX_UNANSWERED_PUSHES) pushes.push(await socket.push(null));
  assert.deepEqual(await socket.ask(), []);
  for (const push of pushes) socket.answer(push);
  while (pushes.length < total) pushes.push(await socket.push());
  assert.deepEqual(
    pushes.map(({ event, headers }) => [event.id, headers[AFTER_HEADER]]),
    pushes.map((_, n) => [n + 1, `${n}`]),
  );
});

test('large events fill the window by their size', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const large = `<a href="https://example.com/${'x'.repeat(60_000)}">link</a>`;
  for (let n = 0; n < 8; n++) await otto.send(mira.id, large);
  const socket = await registered(mira, { cursor: 0 });
  const pushes = [];
  while (pushes.length < 5) pushes.push(await socket.push(null));
  assert.deepEqual(await socket.ask(), []);
  socket.answer(pushes[0]);
  assert.equal((await socket.push()).event.id, 6);
});

test('events that expire before they are pushed are reported as lost', async (t) => {
  const { server, clock, mira, otto } = await twoPeople(t, { 'token-lifetime': 3 * 86_400 });
  const total = MAX_UNANSWERED_PUSHES + 2;
  await Promise.all(Array.from({ length: total }, (_, n) => otto.send(mira.id, `${n}`)));
  clock.advance(EVENT_RETENTION_MS + 1);
  const socket = await registered(mira, { cursor: 0 });
  const pushes = [];
  while (pushes.length < MAX_UNANSWERED_PUSHES) pushes.push(await socket.push(null));
  await server.services.housekeeping.sweep();
  socket.answer(pushes[0]);
  const { name, args } = await socket.next();
  assert.equal(name, 'trouter.message_loss');
  assert.deepEqual(args, [{ droppedIndicators: [{ tag: 'messaging', etag: `${total}` }] }]);
  await otto.send(mira.id, 'after');
  assert.deepEqual(summary(await socket.push()), [total + 1, `${total}`, 'after']);
});

test('a TrouterPush subscription chooses what is pushed, and edits come in the old form', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const id = randomUUID();
  await mira.request('PUT', `/v2/users/ME/endpoints/${id}`, {
    subscriptions: [{ channelType: 'TrouterPush', interestedResources: [Resource.Messages] }],
  });
  const socket = await registered(mira, { id, appId: 'other' });
  const messageId = await otto.send(mira.id, 'one', { clientmessageid: '7' });
  await socket.push();
  await mira.request('PUT', `/v1/users/ME/conversations/${otto.id}/properties?name=alerts`, {
    alerts: false,
  });
  await otto.edit(mira.id, messageId, 'two');
  const edit = await socket.push();
  assert.deepEqual([edit.event.resource.skypeeditedid, ...summary(edit)], ['7', 3, '1', 'two']);
});

test('both forms of the registrar path register and unregister', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const witness = await registered(mira);
  for (const path of [SocketPath.Registrations, '/registrar/prod/V2/registrations']) {
    const socket = await openSocket(mira);
    const body = registrationFor(socket.allocation);
    assert.equal((await mira.request('POST', path, body)).status, 202);
    await otto.send(mira.id, 'registered');
    await Promise.all([socket.push(), witness.push()]);
    assert.equal((await mira.request('DELETE', `${path}/${body.registrationId}`)).status, 200);
    await otto.send(mira.id, 'unregistered');
    await witness.push();
    assert.deepEqual(await socket.ask(), []);
  }
});

test('a registration made before the socket opens is honoured', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const allocation = await allocate(mira);
  await mira.request('POST', SocketPath.Registrations, registrationFor(allocation));
  await otto.send(mira.id, 'early');
  assert.deepEqual(summary(await (await openSocket(mira, allocation)).push()), [1, '0', 'early']);
});

test('registering someone else’s connection neither reaches nor disturbs it', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const pia = await server.addUser('Pia');
  const id = randomUUID();
  const socket = await registered(mira, { id });
  await pia.request('POST', SocketPath.Registrations, registrationFor(socket.allocation, { id }));
  await otto.send(pia.id, 'for Pia');
  await pia.request('DELETE', `${SocketPath.Registrations}/${id}`);
  await otto.send(mira.id, 'for Mira');
  assert.deepEqual(summary(await socket.push()), [1, '0', 'for Mira']);
});

test('a message that is pushed straight from its commit is the same as when it is read from the log', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const group = await otto.createGroup([mira], { topic: 'Plans' });
  const live = await openSocket(mira);
  const cursor = await live.register();
  const sends = [
    [mira.id, 'plain', { clientmessageid: '1' }],
    [mira.id, '<b>bold<script>', { skypeemoteoffset: 2 }],
    [mira.id, 'nul \0 and half \uD83D'],
    [mira.id, 'odd id', { clientmessageid: '\uDC00' }],
    [group, 'to all 👩‍🌾'],
  ];
  const pushed = [];
  for (const send of sends) pushed.push(await otto.send(...send).then(() => live.push()));
  const late = await registered(mira, { cursor });
  for (const { body, headers } of pushed) {
    const read = await late.push();
    assert.deepEqual({ body, headers }, { body: read.body, headers: read.headers });
  }
});

test('a socket that is up to date follows each change to its endpoint', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const id = randomUUID();
  const socket = await registered(mira, { id });
  const change = async (method, path, body) =>
    assert.ok((await mira.request(method, `/v1/users/ME/endpoints/${id}${path}`, body)).status < 300);
  const pushedType = () =>
    otto
      .send(mira.id, 'hello', { messagetype: 'RichText/Html' })
      .then(async () => (await socket.push()).event.resource.messagetype);
  assert.equal(await pushedType(), 'RichText/Html');
  await change('PUT', '/properties', { supportsMessageProperties: 'false' });
  assert.equal(await pushedType(), 'RichText');
  await change('PUT', '', { endpointFeatures: MESSAGE_PROPERTIES_FEATURE });
  assert.equal(await pushedType(), 'RichText/Html');
  await change('POST', '/subscriptions', {
    channelType: 'httpLongPoll',
    interestedResources: [Resource.Threads],
  });
  await otto.send(mira.id, 'unwanted');
  assert.deepEqual(await socket.ask(), []);
});

test('so does one that was about to read the log as the endpoint changed', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const id = randomUUID();
  const socket = await registered(mira, { id });
  const subscribe = (resource) =>
    mira.request('POST', `/v1/users/ME/endpoints/${id}/subscriptions`, {
      channelType: 'httpLongPoll',
      interestedResources: [resource],
    });
  await otto.send(mira.id, 'first');
  await socket.push();
  await socket.ask();
  const held = logReadHeld(t);
  await subscribe(Resource.Threads);
  const letRead = await held;
  await subscribe(Resource.Messages);
  await otto.send(mira.id, 'wanted');
  letRead();
  await otto.send(mira.id, 'later');
  assert.equal((await socket.push()).event.resource.content, 'wanted');
});

/** Otto's message to Mira is stored just after `change`, in the same commit. */
async function sendBehind({ server: { database, services }, mira, otto }, change) {
  const sender = await findUser(database.db, otto.id);
  await services.pushHub.saveProgress(mira.id);
  const write = database.write.bind(database);
  const queued = new Promise((resolve) => (database.write = (work) => (resolve(), write(work))));
  const changed = change(services);
  await queued;
  await Promise.all([changed, services.messages.send(sender, mira.id, { type: 'Text', content: 'behind' })]);
}

test('a message that shares a commit with a move to another connection is pushed only there', async (t) => {
  const people = await twoPeople(t);
  const { mira } = people;
  const options = { id: randomUUID(), appId: 'other' };
  const [first, second] = [await registered(mira, options), await openSocket(mira)];
  await first.ask();
  const move = registrationBody.parse(registrationFor(second.allocation, options));
  await sendBehind(people, ({ pushRegistrar }) => pushRegistrar.register(mira.id, move));
  assert.deepEqual(summary(await second.push()), [1, '0', 'behind']);
  assert.deepEqual(await first.ask(), []);
});

test('a message that shares a commit with a wider subscription is pushed', async (t) => {
  const people = await twoPeople(t);
  const { server, mira, otto } = people;
  const key = { userId: mira.id, id: randomUUID() };
  const socket = await registered(mira, { id: key.id, appId: 'other' });
  await server.services.endpoints.setResources(key, [Resource.Threads]);
  await socket.ask();
  await sendBehind(people, ({ endpoints }) => endpoints.setResources(key, [Resource.Messages]));
  await otto.send(mira.id, 'later');
  assert.deepEqual(summary(await socket.push()), [1, '0', 'behind']);
});
