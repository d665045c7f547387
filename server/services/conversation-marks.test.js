import assert from 'node:assert/strict';
import { test } from 'node:test';
import { befriend } from '../../test/support/api.js';
import { cursorOf, entryOf, NEVER, readUpTo, sharedServer } from '../../test/support/widget-user.js';

const { cast } = await sharedServer();

async function listed(user, query = '') {
  const { body } = await user.request('GET', `/v1/users/ME/conversations${query}`);
  return body.conversations.map(({ displayName }) => displayName);
}

test('the marked list holds what is pinned, favourite, marked unread or unread', async (t) => {
  const [mira, ...others] = await cast(t, 'Mira', 'Pinned', 'Favourite', 'Bookmarked', 'Muted', 'Unread');
  const ids = [];
  for (const other of others) ids.push(await other.send(mira.id, 'hello'));
  for (const [index, other] of others.slice(0, -1).entries()) await readUpTo(mira, other.id, ids[index]);
  const [pinned, favourite, bookmarked, muted] = others;
  const mark = async (isOn) => {
    await mira.conversations.mark(pinned.id, 'pinned', isOn);
    await mira.conversations.mark(favourite.id, 'favorite', isOn);
    await mira.conversations.mark(muted.id, 'muted', isOn);
    await mira.conversations.setBookmark(bookmarked.id, isOn ? ids[2] : 0);
    return (await listed(mira, '?filter=marked')).toSorted();
  };
  assert.deepEqual(await mark(true), ['Bookmarked', 'Favourite', 'Pinned', 'Unread']);
  assert.equal((await entryOf(mira, bookmarked.id)).isUnread, true);
  assert.equal((await entryOf(mira, muted.id)).properties.alerts, 'false');
  assert.deepEqual(await mark(false), ['Unread']);
});

test('a message whose client id is 0 does not keep a conversation marked unread', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  await mira.conversations.setBookmark(otto.id, await otto.send(mira.id, 'hello', { clientmessageid: '0' }));
  await mira.conversations.setBookmark(otto.id, 0);
  assert.equal((await entryOf(mira, otto.id)).bookmark, 0);
});

test('the list of favourites replaces the earlier one, whole or not at all', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  await befriend(mira, otto);
  const group = await mira.groups.create([], {});
  const put = (favorites) => mira.request('PUT', '/v1/users/ME/properties?name=favorites', { favorites });
  await mira.conversations.mark(pia.id, 'favorite', true);
  await put(JSON.stringify([otto.id, group]));
  assert.equal((await put([pia.id, '8:nobody'])).status, 404);
  const { favorites } = (await mira.request('GET', '/v1/users/ME/properties')).body;
  assert.deepEqual(JSON.parse(favorites).toSorted(), [group, otto.id]);
  assert.equal((await mira.contacts.changes(undefined, NEVER)).contacts[0].isFavorite, true);
});

test('clearing hides what was written from one side alone, until something new comes', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const id = await otto.send(mira.id, 'old news');
  await otto.messages.pin(mira.id, id, true);
  await mira.conversations.mark(otto.id, 'pinned', true);
  const before = await cursorOf(otto);
  await mira.conversations.clear(otto.id);
  assert.equal(await cursorOf(otto), before);
  await otto.messages.edit(mira.id, id, 'old news, edited');
  assert.deepEqual([await listed(mira), await mira.history(otto.id)], [[], []]);
  assert.deepEqual((await mira.search.messages('news', { size: 20 }, NEVER)).items, []);

  await otto.send(mira.id, 'new');
  const { unreadCount, pinnedCount, properties } = await entryOf(mira, otto.id);
  assert.deepEqual([unreadCount, pinnedCount, properties.pinned], [1, 0, undefined]);
  assert.deepEqual([(await mira.history(otto.id)).length, (await otto.history(mira.id)).length], [1, 2]);
});

test('an author learns who has read their newest message, and nobody else is told', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  const id = await mira.groups.create([otto.id, pia.id], {});
  const [first, second] = [await mira.send(id, 'one'), await mira.send(id, 'two')];
  const seen = async () => (await entryOf(mira, id)).seen;
  const before = await cursorOf(pia);
  await readUpTo(otto, id, first);
  assert.deepEqual([await seen(), await cursorOf(pia)], [{ upTo: first, by: [otto.id], count: 1 }, before]);
  for (const reader of [mira, pia, pia]) await readUpTo(reader, id, second);
  await readUpTo(otto, id, await pia.send(id, 'three'));
  assert.deepEqual(await seen(), { upTo: second, by: [pia.id, otto.id], count: 2 });
});

test('reading an invitation, or what a blocked contact wrote, sends no receipt', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const seenUpTo = async () => (await entryOf(otto, mira.id)).seen.upTo;
  await readUpTo(mira, otto.id, await otto.send(mira.id, 'one'));
  assert.equal(await seenUpTo(), 0);
  await mira.contacts.accept(otto.id);
  const [second, third] = [await otto.send(mira.id, 'two'), await otto.send(mira.id, 'three')];
  await readUpTo(mira, otto.id, second);
  await mira.contacts.block(otto.id);
  await readUpTo(mira, otto.id, third);
  assert.equal(await seenUpTo(), second);
});
