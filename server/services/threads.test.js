import assert from 'node:assert/strict';
import { test } from 'node:test';
import { messageFromWire } from '../../src/api/from-wire.ts';
import { MAX_GROUP_MEMBERS, MAX_TOPIC_LENGTH } from '../../src/rules/group.ts';
import { parseActivity } from '../../src/rules/thread-activity.ts';
import { openEndpoint } from '../../test/support/polling.js';
import { cursorOf, entryOf, NEVER, sharedServer, trySend } from '../../test/support/widget-user.js';
import { saveUser } from '../storage/users.ts';

const { server, cast } = await sharedServer();

async function rolesIn(user, id) {
  return (await user.groups.roster(id, NEVER)).members.map(({ name, role }) => `${name} ${role}`);
}

async function activitiesIn(user, id) {
  return (await user.history(id)).flatMap((wire) => parseActivity(messageFromWire(wire)) ?? []);
}

test('a group is created in the wire’s form, once for each client id', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const members = [
    { id: mira.id, role: 'User' },
    { id: ` ${otto.name.toUpperCase()} `, role: 'user' },
    { id: otto.id, role: 'User' },
  ];
  const create = () => mira.request('POST', '/v1/threads', { members, clientthreadid: '7' });
  const { status, headers, body } = await create();
  assert.match(body.id, /^19:[\da-f]{32}@thread\.skype$/);
  assert.deepEqual([status, headers.get('location')], [201, `${server.url}/v1/threads/${body.id}`]);
  assert.deepEqual(
    body.members.map(({ id, role, userLink }) => [id, role, userLink.endsWith(`/v1/users/${id}`)]),
    [
      [mira.id, 'Admin', true],
      [otto.id, 'User', true],
    ],
  );
  assert.equal((await create()).body.id, body.id);
  const listed = await otto.request('GET', '/v1/users/ME/conversations?targetType=Thread');
  assert.deepEqual(
    listed.body.conversations.map((entry) => [
      entry.id,
      entry.displayName,
      entry.threadProperties.membercount,
    ]),
    [[body.id, 'Mira', '2']],
  );
});

test('a group with one member who cannot be added is not created at all', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  const guest = await server.addGuest();
  await pia.contacts.block(mira.id);
  await assert.rejects(mira.groups.create([otto.id, '8:nobody'], {}), { status: 404, message: /nobody/ });
  await assert.rejects(mira.groups.create([otto.id, guest.id], {}), { status: 403, message: /link/ });
  await assert.rejects(mira.groups.create([otto.id, pia.id], {}), { status: 403, message: /Pia/ });
  assert.equal((await guest.request('POST', '/v1/threads', {})).status, 403);
  assert.equal(await cursorOf(otto), 0);
});

test('each change is one line by the group itself, and repeating it writes none', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  const id = await mira.groups.create([otto.id], {});
  const topic = '</value><b>Beds & "borders"';
  const changes = [
    [() => mira.groups.add(id, [pia.id, otto.id]), { name: 'AddMember', targets: [pia.id] }],
    [() => mira.groups.setRole(id, pia.id, 'user'), { name: 'RoleUpdate', target: pia.id, role: 'user' }],
    [() => mira.groups.configure(id, 'topic', ` ${topic}\n`), { name: 'TopicUpdate', value: topic }],
    [() => mira.groups.configure(id, 'joiningEnabled', true), { name: 'JoiningEnabledUpdate', isOn: true }],
    [
      () => mira.groups.configure(id, 'historyDisclosed', false),
      { name: 'HistoryDisclosedUpdate', isOn: false },
    ],
    [() => mira.groups.configure(id, 'moderated', true), { name: 'ModeratedThreadUpdate', isOn: true }],
    [() => mira.groups.remove(id, pia.id), { name: 'DeleteMember', targets: [pia.id] }],
  ];
  for (const [change] of changes) await change().then(change);
  assert.deepEqual(
    (await activitiesIn(otto, id)).slice(1),
    changes.map(([, line]) => Object.assign({ initiator: mira.id }, line)),
  );
  assert.ok((await otto.history(id)).every(({ from }) => from.endsWith(id)));
  const { displayName, unreadCount } = await entryOf(otto, id);
  assert.deepEqual([displayName, unreadCount], [topic, 0]);
});

test('nobody forges, changes or reacts to a line, or edits another’s message in the old form', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const id = await mira.groups.create([otto.id], {});
  const theirs = await otto.send(id, 'mine', { clientmessageid: '41' });
  const before = await mira.history(id);
  const [line] = before;
  for (const messagetype of [line.messagetype, 'threadactivity/addmember', 'Event/Call', 'SystemMessage'])
    assert.equal((await trySend(mira, id, { messagetype, content: line.content })).status, 403);
  for (const skypeeditedid of ['41', `${theirs}`, line.id])
    assert.equal((await trySend(mira, id, { skypeeditedid })).status, 404);
  await assert.rejects(mira.messages.edit(id, line.id, 'changed'), { status: 403 });
  await assert.rejects(mira.messages.remove(id, line.id), { status: 403 });
  await assert.rejects(mira.messages.react(id, line.id, 'like', true), { status: 403 });
  assert.deepEqual(await mira.history(id), before);

  await trySend(mira, id, { from: line.from, imdisplayname: 'Otto', properties: line.properties });
  const { from, imdisplayname, properties } = (await otto.history(id)).at(-1);
  assert.deepEqual([from.endsWith(mira.id), imdisplayname, properties], [true, 'Mira', {}]);
});

test('newcomers take the role of whoever adds them, unless the group is moderated', async (t) => {
  const [mira, otto, pia, ravi] = await cast(t, 'Mira', 'Otto', 'Pia', 'Ravi');
  const id = await mira.groups.create([otto.id], {});
  await otto.groups.setRole(id, otto.id, 'user');
  await otto.groups.add(id, [pia.id]);
  await mira.groups.configure(id, 'moderated', true);
  await mira.groups.add(id, [ravi.id]);
  assert.deepEqual(await rolesIn(pia, id), ['Mira admin', 'Otto user', 'Pia user', 'Ravi user']);
});

test('a group keeps an admin, and one who comes back is no longer one', async (t) => {
  const [mira, otto, pia] = await cast(t, 'Mira', 'Otto', 'Pia');
  const id = await mira.groups.create([pia.id], { moderated: true });
  await mira.groups.add(id, [otto.id]);
  await assert.rejects(mira.groups.setRole(id, mira.id, 'user'), { status: 409 });
  await mira.groups.remove(id, mira.id);
  await mira.groups.remove(id, mira.id);
  await assert.rejects(pia.groups.setRole(id, mira.id, 'admin'), { status: 409 });
  await pia.groups.add(id, [mira.id]);
  assert.deepEqual(await rolesIn(mira, id), ['Pia admin', 'Otto user', 'Mira user']);
});

test('a group with no topic is named after the others, and follows their new names', async (t) => {
  const [mira] = await cast(t, 'Zoe');
  const others = await Promise.all(['A', 'B', 'C', 'D', 'E'].map((name) => server.addUser(name)));
  const id = await mira.groups.create([], {});
  const name = async () => (await entryOf(mira, id)).displayName;
  assert.equal(await name(), 'Zoe');
  await mira.groups.add(id, [others[0].id, others[1].id]);
  await server.admin('PUT', `/users/${others[1].name}`, { displayName: 'Bo' });
  assert.equal(await name(), 'A, Bo');
  await mira.groups.add(
    id,
    others.map((user) => user.id),
  );
  assert.equal(await name(), 'A, Bo, C +2');
});

test('members hear of a change as a line, a thread and a conversation', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const id = await mira.groups.create([otto.id], {});
  const endpoint = await openEndpoint(otto);
  await mira.groups.configure(id, 'topic', 'Plans');
  const [line, thread, conversation] = await endpoint.take();
  assert.deepEqual([line.resourceType, line.resource.threadtopic], ['NewMessage', 'Plans']);
  assert.deepEqual([thread.resourceType, thread.resource.members.length], ['ThreadUpdate', 2]);
  assert.deepEqual(conversation.resource, await entryOf(otto, id));
});

test('a topic and a roster have limits', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const ids = Array.from({ length: MAX_GROUP_MEMBERS - 1 }, (_, index) => `8:crowd-${index}`);
  await server.database.write(async ({ db }) => {
    for (const id of ids) await saveUser(db, { id, kind: 'account', displayName: id }, 0);
  });
  const id = await mira.groups.create(ids, { topic: '👩🏽‍🚀'.repeat(MAX_TOPIC_LENGTH) });
  await assert.rejects(mira.groups.configure(id, 'topic', 'x'.repeat(MAX_TOPIC_LENGTH + 1)), { status: 400 });
  await assert.rejects(mira.groups.add(id, [otto.id]), { status: 409 });
  await mira.groups.remove(id, ids[0]);
  await mira.groups.add(id, [otto.id]);
  assert.equal((await rolesIn(otto, id)).length, MAX_GROUP_MEMBERS);
});
