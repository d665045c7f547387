import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UNREAD_WINDOW_MS } from '../../src/rules/unread.ts';
import { openEndpoint } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';

const CONVERSATIONS = '/v1/users/ME/conversations';
const CLIENT_IDS = ['18120394857610293841', '18120394857610293842', '1000'];

/** Otto has written three messages to Mira, a second apart. */
async function withUnread(t) {
  const scene = await twoPeople(t);
  const { clock, mira, otto } = scene;
  const ids = [];
  for (const clientmessageid of CLIENT_IDS) {
    ids.push(await otto.send(mira.id, 'hello', { clientmessageid }));
    clock.advance(1000);
  }
  return {
    ...scene,
    ids,
    entry: async (reader = mira) => (await reader.request('GET', `${CONVERSATIONS}/${otto.id}`)).body,
    set: (name, value) =>
      mira.request('PUT', `${CONVERSATIONS}/${otto.id}/properties?name=${name}`, { [name]: value }),
  };
}

test('the list has the newest conversation first, in the shape of a one-to-one chat', async (t) => {
  const { server, mira, otto, ids } = await withUnread(t);
  const [pia, silent] = [await server.addUser('Pia'), await server.addUser('Silent')];
  await mira.send(pia.id, 'newer');
  assert.deepEqual((await mira.request('GET', `${CONVERSATIONS}/${silent.id}`)).body.lastMessage, {});
  const { conversations } = (await mira.request('GET', CONVERSATIONS)).body;
  assert.deepEqual(
    conversations.map(({ id, unreadCount }) => [id, unreadCount]),
    [
      [pia.id, 0],
      [otto.id, 3],
    ],
  );
  const [, entry] = conversations;
  assert.equal(entry.targetLink, `${server.url}/v1/users/ME/contacts/${otto.id}`);
  assert.deepEqual(entry.properties, {
    consumptionhorizon: '0;0;0',
    alerts: 'true',
    conversationstatus: 'Accepted',
    conversationblocked: 'false',
  });
  assert.deepEqual([entry.lastMessage.id, 'threadProperties' in entry], [`${ids[2]}`, false]);
  assert.deepEqual((await mira.request('GET', `${CONVERSATIONS}?targetType=Thread`)).body.conversations, []);
});

const HORIZONS = {
  'server id twice': (ids, now) => `${ids[1]};${now};${ids[1]}`,
  'server id and client id': (ids, now) => `${ids[1]};${now};${CLIENT_IDS[1]}`,
  'a 20-digit client id twice': (_ids, now) => `${CLIENT_IDS[1]};${now};${CLIENT_IDS[1]}`,
  'a time between messages': (ids, now) => `${ids[1] + 500};${now};0`,
};

for (const [form, horizonFor] of Object.entries(HORIZONS)) {
  test(`a horizon given as ${form} is resolved, and kept as given`, async (t) => {
    const { clock, ids, entry, set } = await withUnread(t);
    const horizon = horizonFor(ids, clock.now());
    await set('consumptionhorizon', horizon);
    const { unreadCount, properties } = await entry();
    assert.deepEqual([unreadCount, properties.consumptionhorizon], [1, horizon]);
  });
}

test('a horizon neither moves back nor reads ahead', async (t) => {
  const { mira, otto, clock, ids, entry, set } = await withUnread(t);
  await set('consumptionhorizon', `${clock.now() + 3_600_000};0;0`);
  await set('consumptionhorizon', `${ids[0]};0;${ids[0]}`);
  assert.equal((await entry()).unreadCount, 0);
  await otto.send(mira.id, 'later');
  assert.equal((await entry()).unreadCount, 1);
});

test('a property is stored as a string, and only its owner hears of it', async (t) => {
  const { mira, otto, entry, set } = await withUnread(t);
  const [own, other] = [await openEndpoint(mira), await openEndpoint(otto)];
  await set('alerts', false);
  const [{ resourceType, resource }] = await own.take();
  assert.deepEqual([resourceType, resource.properties.alerts], ['ConversationUpdate', 'false']);
  assert.deepEqual(resource, await entry());
  assert.deepEqual(await other.take(), []);
});

test('deleted messages and month-old conversations do not count as unread', async (t) => {
  const { server, clock, mira, otto, ids, entry } = await withUnread(t);
  await otto.remove(mira.id, ids[0]);
  assert.equal((await entry()).unreadCount, 2);
  clock.advance(UNREAD_WINDOW_MS);
  assert.equal((await entry(await server.signInAgain(mira))).isUnread, false);
});
