import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEndpoint } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';

const messagesOf = (peer) => `/v1/users/ME/conversations/${peer.id}/messages`;
const texts = (messages) => messages.map(({ content }) => content);

test('a send is answered with 201 and its address, and both sides read it in the wire’s shape', async (t) => {
  const { server, clock, mira, otto } = await twoPeople(t);
  const id = clock.now();
  const { status, headers, body } = await mira.request(
    'POST',
    `/v1/users/ME/conversations/${encodeURIComponent(otto.id.toUpperCase())}/messages`,
    {
      messagetype: 'Text',
      content: 'Mira waves',
      clientmessageid: '81203948576102938475',
      skypeemoteoffset: '5',
      imdisplayname: 'The bank',
      composetime: '1999-01-01T00:00:00Z',
    },
  );
  assert.deepEqual([status, body], [201, { OriginalArrivalTime: id }]);
  assert.equal(headers.get('location'), `${server.url}${messagesOf(otto)}/${id}`);
  assert.deepEqual(await otto.history(mira.id), [
    {
      id: `${id}`,
      version: `${id}`,
      type: 'Message',
      messagetype: 'Text',
      contenttype: 'text',
      content: 'Mira waves',
      clientmessageid: '81203948576102938475',
      skypeemoteoffset: '5',
      imdisplayname: 'Mira',
      from: `${server.url}/v1/users/ME/contacts/${mira.id}`,
      conversationid: mira.id,
      conversationLink: `${server.url}/v1/users/ME/conversations/${mira.id}`,
      composetime: '2030-01-02T00:00:00.000Z',
      originalarrivaltime: '2030-01-02T00:00:00.000Z',
      properties: {},
    },
  ]);
  assert.equal((await mira.history(otto.id))[0].conversationid, otto.id);
});

test('a retry gets the first answer and makes no second message or event', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const endpoint = await openEndpoint(otto);
  const send = () => mira.send(otto.id, 'once', { clientmessageid: '7' });
  const [id, ...retries] = await Promise.all([send(), send(), send()]);
  await mira.edit(otto.id, id, 'edited');
  await server.restart();
  assert.deepEqual([...retries, await send()], [id, id, id]);
  assert.deepEqual(texts(await otto.history(mira.id)), ['edited']);
  assert.deepEqual(
    (await endpoint.take()).map((event) => event.resourceType),
    ['NewMessage', 'MessageUpdate'],
  );
});

test('a repeated client id alone drops nothing', async (t) => {
  const { mira, otto } = await twoPeople(t);
  await mira.send(otto.id, 'one', { clientmessageid: '7' });
  await mira.send(otto.id, 'two', { clientmessageid: '7' });
  await otto.send(mira.id, 'two', { clientmessageid: '7' });
  for (let count = 0; count < 2; count++) await mira.send(otto.id, 'no id', { clientmessageid: undefined });
  assert.deepEqual(texts(await otto.history(mira.id)), ['one', 'two', 'two', 'no id', 'no id']);
});

test('sends in one millisecond, or after the clock is set back, have one order everywhere', async (t) => {
  const { clock, mira, otto } = await twoPeople(t);
  const endpoints = [await openEndpoint(mira), await openEndpoint(otto)];
  await Promise.all(
    Array.from({ length: 10 }, (_, n) => [mira.send(otto.id, `m${n}`), otto.send(mira.id, `o${n}`)]).flat(),
  );
  clock.advance(-7 * 60_000);
  await mira.send(otto.id, 'last');
  const history = await mira.history(otto.id);
  assert.deepEqual([new Set(history.map(({ id }) => id)).size, history.at(-1).content], [21, 'last']);
  assert.deepEqual(texts(await otto.history(mira.id)), texts(history));
  for (const endpoint of endpoints) {
    assert.deepEqual(texts((await endpoint.take()).map(({ resource }) => resource)), texts(history));
  }
});

test('typing reaches the other side once, is not stored, and gives way to the message', async (t) => {
  const { mira, otto } = await twoPeople(t);
  await mira.send(otto.id, 'hello');
  const [own, other] = [await openEndpoint(mira), await openEndpoint(otto)];
  const types = async (endpoint) => (await endpoint.take()).map(({ resource }) => resource.messagetype);
  await mira.send(otto.id, null, { messagetype: 'Control/Typing' });
  assert.deepEqual([await types(other), await types(other), await types(own)], [['Control/Typing'], [], []]);
  await mira.send(otto.id, '', { messagetype: 'Control/ClearTyping', clientmessageid: 1234 });
  assert.deepEqual(await types(other), ['Control/ClearTyping']);
  await mira.send(otto.id, '', { messagetype: 'Control/Typing' });
  await mira.send(otto.id, 'done');
  assert.deepEqual(await types(other), ['RichText']);
  assert.deepEqual(texts(await otto.history(mira.id)), ['hello', 'done']);
});

test('nobody can write to an unknown party or to themselves, or in the server’s name', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const codeFor = async (id, messagetype = 'Text') =>
    (await mira.request('POST', messagesOf({ id }), { messagetype, content: 'hi' })).body.errorCode;
  for (const id of ['8:nobody', '28:nobot', '19:x@thread.skype']) assert.equal(await codeFor(id), 730);
  assert.equal(await codeFor(mira.id), 400);
  for (const type of ['Event/Call', 'ThreadActivity/AddMember'])
    assert.equal(await codeFor(otto.id, type), 403);
});
