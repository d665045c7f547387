import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chatUser } from '../../../test/support/api.js';
import { serverFor } from '../../../test/support/server.js';

const GUID = '6f1c2a9e-3b7d-4c58-9e21-0a4d5b6c7e8f';

test('a user is created, and a later request changes only the fields that it gives', async (t) => {
  const server = await serverFor(t);
  const put = (body) => server.admin('PUT', '/users/Live:Mira', body);
  assert.deepEqual((await put({ displayName: 'Mira', email: 'mira@example.com' })).body, {
    id: '8:live:mira',
  });
  const { token, expiresIn } = (await server.admin('POST', '/users/live:mira/tokens')).body;
  assert.equal(expiresIn, 86_400);
  const profile = async () =>
    (await chatUser(server.url, '', token).request('GET', '/api/users/self/profile')).body;

  await put({ displayName: 'Mira Holt' });
  const { username, firstname, emails } = await profile();
  assert.deepEqual([username, firstname, emails], ['live:mira', 'Mira Holt', ['mira@example.com']]);
  await put({ displayName: 'Mira Holt', email: null });
  assert.deepEqual((await profile()).emails, []);
});

test('a bot is registered under its GUID in any spelling', async (t) => {
  const server = await serverFor(t);
  const bot = { displayName: 'Echo', endpoint: 'http://127.0.0.1:1/api/messages' };
  assert.deepEqual((await server.admin('PUT', `/bots/{${GUID.toUpperCase()}}`, bot)).body, {
    id: `28:${GUID}`,
  });
});

test('unusable names and fields are refused', async (t) => {
  const server = await serverFor(t);
  const named = { displayName: 'Name' };
  const cases = [
    ['/users/guest:1', named, /reserved/],
    ['/users/self', named, /reserved/],
    [`/users/28:${GUID}`, named, /cannot be a user name/],
    ['/users/two%20words', named, /cannot be a user name/],
    ['/users/mira', { displayName: 'a\nb' }, /displayName/],
    ['/users/mira', { ...named, email: 'none' }, /email/],
    ['/users/mira', { ...named, opentoguests: true }, /opentoguests/],
    ['/bots/echo', { ...named, endpoint: 'http://127.0.0.1:1/' }, /GUID/],
    [`/bots/${GUID}`, { ...named, endpoint: 'ftp://127.0.0.1/' }, /endpoint/],
    [`/bots/${GUID}`, { ...named, endpoint: 'http://a:b@127.0.0.1/' }, /password/],
  ];
  for (const [path, body, message] of cases) {
    const reply = await server.admin('PUT', path, body);
    assert.equal(reply.status, 400, path);
    assert.match(reply.body.message, message);
  }
  assert.equal((await server.admin('POST', '/users/nobody/tokens')).status, 404);
});

test('without an admin token the routes do not exist', async (t) => {
  const server = await serverFor(t, { 'admin-token': undefined });
  assert.equal((await server.admin('PUT', '/users/mira', { displayName: 'Mira' })).status, 404);
});
