import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, chatUser } from '../../test/support/api.js';
import { codeOf, NEVER, sharedServer, trySend, withWidget } from '../../test/support/widget-user.js';
import { MAX_LIVE_LINKS } from './join-links.ts';

const { server, cast } = await sharedServer();
const post = (path, body) => call(`${server.url}/invite${path}`, 'POST', { body });

async function linked(t) {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const id = await mira.groups.create([], { topic: 'Seeds', joiningEnabled: true });
  const link = await mira.groups.makeLink(id);
  return { mira, otto, id, link, code: codeOf(link) };
}

test('a link shows its group, and lets an account in once, as a plain member under its own name', async (t) => {
  const { mira, otto, id, link, code } = await linked(t);
  assert.match(link, new RegExp(`^${server.url}/join/[a-z\\d]{20}$`));
  const invitation = { conversationId: id, topic: 'Seeds', memberCount: 1, isMember: false };
  assert.deepEqual(await otto.groups.invitation(code, NEVER), invitation);
  assert.deepEqual([await otto.groups.join(code, 'Mira'), await otto.groups.join(code)], [id, id]);
  const { members, joinLink } = await otto.groups.roster(id, NEVER);
  assert.deepEqual([members.slice(1), joinLink], [[{ id: otto.id, name: 'Otto', role: 'user' }], undefined]);
  assert.equal((await mira.groups.roster(id, NEVER)).joinLink, link);
});

test('a guest gains the group and nothing more', async (t) => {
  const { mira, id, code } = await linked(t);
  const other = await mira.groups.create([], { joiningEnabled: true });
  const guest = await withWidget(t, await server.addGuest());
  await guest.groups.join(code, '  Ravi <b> ');
  await guest.send(id, 'hello');
  assert.equal((await mira.history(id)).at(-1).imdisplayname, 'Ravi <b>');
  await assert.rejects(mira.groups.setRole(id, guest.id, 'admin'), { status: 403 });
  await assert.rejects(guest.directory.people('mira', NEVER), { status: 403 });
  assert.deepEqual(
    [(await trySend(guest, mira.id)).status, (await trySend(guest, other)).status],
    [403, 404],
  );
  assert.equal((await trySend(mira, guest.id)).status, 404);
});

test('each wire form makes a guest, given a code as people paste it', async (t) => {
  const { mira, id, link } = await linked(t);
  const {
    Id: code,
    JoinUrl,
    ThreadId,
  } = (await mira.request('POST', '/invite/threads', { threadId: id })).body;
  assert.deepEqual([codeOf(JoinUrl), ThreadId], [code, id]);
  assert.equal((await post('/api/v2/conversation/', { shortId: code, type: 'wl' })).body.Resource, id);
  const forms = [
    [`/v1/meetings/${code.toUpperCase()}/members`, { displayName: 'Ravi' }],
    [`/v1/threads/${id}/members`, { displayName: 'Ravi', shortId: code }],
    ['/users/guests/light', { name: 'Ravi', threadId: id, shortId: ` ${link} `, longId: code, flowId: '' }],
    ['/api/v1/users/guests', { name: 'Ravi', threadId: id, shortId: code }],
  ];
  for (const [path, fields] of forms) {
    const { body } = await post(path, fields);
    assert.equal(body.profile?.displayname, 'Ravi', path);
    assert.equal((await trySend(chatUser(server.url, '', body.skypetoken), id)).status, 201);
  }
});

test('a group’s id alone, or with another group’s code, lets nobody in', async (t) => {
  const { mira, id, code } = await linked(t);
  const other = await mira.groups.create([], { joiningEnabled: true });
  assert.equal((await post(`/v1/threads/${id}/members`, { displayName: 'Ravi' })).status, 403);
  assert.equal((await post(`/v1/threads/${other}/members`, { shortId: code })).status, 404);
  assert.equal((await post('/users/guests/light', { threadId: other, shortId: code })).status, 404);
});

test('a link pauses while joining is off and ends when revoked, but still leads a member home', async (t) => {
  const { mira, otto, id, code } = await linked(t);
  const second = codeOf(await mira.groups.makeLink(id));
  await mira.groups.configure(id, 'joiningEnabled', false);
  await assert.rejects(otto.groups.invitation(code, NEVER), { status: 403, errorCode: 10_506 });
  await assert.rejects(otto.groups.join(code), { status: 403, errorCode: 10_506 });
  await mira.groups.configure(id, 'joiningEnabled', true);
  await mira.request('DELETE', `/invite/v1/meetings/${code}`);
  await assert.rejects(otto.groups.join(code), { status: 404 });
  await otto.groups.invitation(second, NEVER);
  await mira.groups.revokeLinks(id);
  await assert.rejects(otto.groups.join(second), { status: 404 });
  assert.equal((await mira.groups.roster(id, NEVER)).joinLink, undefined);
  assert.equal(await mira.groups.join(second), id);
});

test('someone who was removed needs a newer link, until they have been let in again', async (t) => {
  const { mira, otto, id, code } = await linked(t);
  await otto.groups.join(code);
  await mira.groups.remove(id, otto.id);
  await otto.groups.remove(id, otto.id);
  await assert.rejects(otto.groups.join(code), { status: 403, message: /removed/ });
  await otto.groups.join(codeOf(await mira.groups.makeLink(id)));
  await otto.groups.remove(id, otto.id);
  assert.equal(await otto.groups.join(code), id);
});

test('links end when the last account leaves', async (t) => {
  const { mira, otto, id, code } = await linked(t);
  await post(`/v1/meetings/${code}/members`);
  await mira.groups.remove(id, mira.id);
  await assert.rejects(otto.groups.join(code), { status: 404 });
});

test('one link too many revokes the oldest', async (t) => {
  const { mira, otto, id, code } = await linked(t);
  for (let count = 1; count < MAX_LIVE_LINKS; count++) await mira.groups.makeLink(id);
  await otto.groups.invitation(code, NEVER);
  await mira.groups.makeLink(id);
  await assert.rejects(otto.groups.invitation(code, NEVER), { status: 404 });
});
