import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_PROFILE_BATCH } from '../../src/protocol/people-wire.ts';
import { NEVER, sharedServer, withWidget } from '../../test/support/widget-user.js';
import { MAX_PEOPLE_FOUND } from './directory.ts';

const { server, cast } = await sharedServer();
const names = (faces) => faces.map(({ name }) => name);
const soren = await server.addUser('Søren O’Neill-Müller', { email: 'Soren@Example.com' });
const desk = await server.addUser('Help Desk', { email: 'desk@example.com', openToGuests: true });
const bot = await server.addBot('Météo', `${server.url}/no-bot`);

test('people are found as names are really typed, and by a whole e-mail address', async (t) => {
  const [mira] = await cast(t, 'Mira');
  const find = async (query) => names(await mira.directory.people(query, NEVER));
  for (const query of [
    'soren',
    '  MULLER  søren ',
    "o'neill",
    soren.id,
    `@${soren.name}`,
    ' soren@example.COM ',
  ])
    assert.deepEqual(await find(query), ['Søren O’Neill-Müller'], query);
  for (const query of ['', ' ', '%', '_', '\0', 'example.com', 'meteo', mira.name])
    assert.deepEqual(await find(query), [], query);
});

test('a search gives a limited number, the closest first, and never a guest', async (t) => {
  const [mira] = await cast(t, 'Mira');
  await Promise.all(Array.from({ length: MAX_PEOPLE_FOUND }, () => server.addUser('Annabel')));
  await Promise.all([server.addUser('Ann'), server.addGuest()]);
  const found = names(await mira.directory.people('ann', NEVER));
  assert.deepEqual([found.length, found[0]], [MAX_PEOPLE_FOUND, 'Ann']);
  assert.deepEqual(await mira.directory.people('guest', NEVER), []);
});

test('a guest finds only bots and people open to guests', async (t) => {
  const { directory } = await withWidget(t, await server.addGuest());
  assert.deepEqual(await directory.bots('METEO', NEVER), [{ id: bot.id, name: 'Météo' }]);
  assert.deepEqual(await directory.byEmail(' DESK@example.com', NEVER), { id: desk.id, name: 'Help Desk' });
  assert.equal(await directory.byEmail('soren@example.com', NEVER), undefined);
  assert.deepEqual(names(await directory.profiles([soren.id, desk.id, bot.id], NEVER)), [
    'Help Desk',
    'Météo',
  ]);
});

test('a guest’s name is known only to those whom it has written to', async (t) => {
  const [[mira], staff, guest] = [await cast(t, 'Mira'), await withWidget(t, desk), await server.addGuest()];
  assert.deepEqual(await staff.directory.profiles([guest.id], NEVER), []);
  await guest.send(desk.id, 'hello');
  assert.match((await staff.directory.profiles([guest.id], NEVER))[0].name, /^Guest \d+$/);
  assert.deepEqual(await mira.directory.profiles([guest.id], NEVER), []);
});

test('profiles come in the order asked, in as many batches as it takes', async (t) => {
  const [mira] = await cast(t, 'Mira');
  const { body } = await mira.request('POST', '/api/batch/profiles', { usernames: ['no one', desk.name] });
  assert.deepEqual([body[0].status.code, body[1].displayname], [40_400, 'Help Desk']);
  const unknown = Array.from({ length: MAX_PROFILE_BATCH }, (_, index) => `8:nobody-${index}`);
  assert.deepEqual(await mira.directory.profiles([mira.id, ...unknown, desk.id], NEVER), [
    { id: mira.id, name: 'Mira' },
    { id: desk.id, name: 'Help Desk' },
  ]);
});

test('an agent is described by its id, without its endpoint', async () => {
  const describe = async (id) =>
    (await soren.request('GET', `/v1/agents?agentId=${id}`)).body.agentDescriptions;
  assert.deepEqual(await describe(bot.guid.toUpperCase()), [
    { agentId: bot.guid, displayName: 'Météo', description: '', isTrusted: true },
  ]);
  assert.deepEqual(await describe(desk.id), []);
});
