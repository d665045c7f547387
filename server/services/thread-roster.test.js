import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEndpoint } from '../../test/support/polling.js';
import {
  codeOf,
  entryOf,
  NEVER,
  readUpTo,
  sharedServer,
  trySend,
  withWidget,
} from '../../test/support/widget-user.js';

const { server, cast } = await sharedServer();

/** All that the server will tell `user`, by any route or event. */
async function everythingShownTo(user, id, endpoint) {
  const paths = [
    '/v1/users/ME/conversations',
    '/v1/users/ME/conversations?filter=marked',
    `/v1/users/ME/conversations/${id}`,
    `/v1/users/ME/conversations/${id}/messages?pageSize=200`,
    `/v1/users/ME/conversations/${id}/messages?pinned=true`,
    `/v1/users/ME/conversations/${id}/messages?syncState=${btoa('{"after":[0,""]}')}`,
    `/v1/threads/${id}`,
    '/api/search/messages?q=e',
    '/api/search/conversations?q=e',
  ];
  const replies = await Promise.all(paths.map((path) => user.request('GET', path)));
  return JSON.stringify([replies.map(({ body }) => body), await endpoint.take()]);
}

test('closed history stays closed, whatever happens to its messages or the setting', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const endpoint = await openEndpoint(otto);
  const id = await mira.groups.create([], { historyDisclosed: false });
  const [pinned, edited, deleted] = [
    await mira.send(id, 'secret'),
    await mira.send(id, 'x'),
    await mira.send(id, 'y'),
  ];
  await mira.groups.add(id, [otto.id]);
  await mira.messages.pin(id, pinned, true);
  await mira.messages.react(id, pinned, 'like', true);
  await mira.messages.edit(id, edited, 'secret');
  await mira.messages.remove(id, deleted);
  await mira.groups.configure(id, 'historyDisclosed', true);
  await mira.send(id, 'welcome');

  const shown = await everythingShownTo(otto, id, endpoint);
  assert.match(shown, /welcome/);
  assert.doesNotMatch(shown, new RegExp(`secret|"${pinned}"|"${edited}"|"${deleted}"`));
  await assert.rejects(otto.messages.react(id, pinned, 'like', true), { status: 404 });
  await assert.rejects(otto.messages.pin(id, pinned, false), { status: 404 });
  await assert.rejects(otto.messages.remove(id, pinned), { status: 404 });
  const { pinnedCount, unreadCount } = await entryOf(otto, id);
  assert.deepEqual([pinnedCount, unreadCount], [0, 1]);
});

test('disclosed history is readable but not unread, and stays so once it is closed', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const id = await mira.groups.create([], {});
  await mira.messages.pin(id, await mira.send(id, 'earlier'), true);
  await mira.groups.add(id, [otto.id]);
  await mira.groups.configure(id, 'historyDisclosed', false);
  assert.deepEqual(
    (await otto.messages.pinned(id, NEVER)).map(({ content }) => content),
    ['earlier'],
  );
  assert.equal((await entryOf(otto, id)).unreadCount, 0);
});

test('a removed member learns only of the removal, even from events that were waiting', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Secretary');
  const id = await mira.groups.create([otto.id], { topic: 'Seeds', historyDisclosed: false });
  const endpoint = await openEndpoint(otto);
  await mira.send(id, 'secret before');
  await mira.groups.makeLink(id);
  await mira.groups.remove(id, otto.id);
  await mira.groups.configure(id, 'topic', 'secret topic');
  await mira.groups.add(id, [pia.id]);
  await mira.send(id, 'secret after');
  await trySend(mira, id, { messagetype: 'Control/Typing' });
  await readUpTo(otto, id, Date.now() + 1000);

  assert.doesNotMatch(await everythingShownTo(otto, id, endpoint), /secret|Typing|\/join\//i);
  const { displayName, group, lastMessage } = await entryOf(otto, id);
  assert.deepEqual(
    [displayName, group.hasLeft, lastMessage.messagetype],
    ['Seeds', true, 'ThreadActivity/DeleteMember'],
  );
  assert.equal((await entryOf(mira, id)).seen.count, 0);

  await mira.groups.add(id, [otto.id]);
  assert.doesNotMatch(await everythingShownTo(otto, id, endpoint), /secret (?:before|after)/);
});

test('nothing of a group reaches a contact of its members', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  await pia.send(mira.id, 'hello');
  await mira.send(pia.id, 'hello');
  const id = await mira.groups.create([otto.id], { topic: 'secret' });
  const resources = [`/v1/threads/${id}`, `/v1/users/ME/conversations/${id}/messages`];
  const endpoint = await openEndpoint(pia, { resources });
  await mira.send(id, 'secret');
  await mira.groups.configure(id, 'moderated', true);
  await trySend(mira, id, { messagetype: 'Control/Typing' });
  assert.doesNotMatch(await everythingShownTo(pia, id, endpoint), /secret|Typing|Otto/);
});

test('a guest cannot look up someone who left before its closed history begins', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  const guest = await withWidget(t, await server.addGuest());
  const id = await mira.groups.create([otto.id, pia.id], { joiningEnabled: true, historyDisclosed: false });
  await otto.groups.remove(id, otto.id);
  await guest.groups.join(codeOf(await mira.groups.makeLink(id)));
  await pia.groups.remove(id, pia.id);
  const known = await guest.directory.profiles([mira.id, otto.id, pia.id], NEVER);
  assert.deepEqual(
    known.map(({ name }) => name),
    ['Mira', 'Pia'],
  );
});
