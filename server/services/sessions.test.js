import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, chatUser } from '../../test/support/api.js';
import { openEndpoint } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';
import { IDLE_LIFETIME_MS } from './sessions.ts';

const SHOP = 'https://shop.example';
const guestCall = (server, body, origin = SHOP) =>
  call(`${server.url}/invite/users/guests/lwc`, 'POST', { body, headers: { origin } });
const profileOf = (server, token) =>
  chatUser(server.url, '', token).request('GET', '/api/users/self/profile');

test('a token ends when its lifetime does, and so does a registration token made from it', async (t) => {
  const { server, clock, mira } = await twoPeople(t, { 'token-lifetime': 60 });
  const headers = { registrationtoken: (await openEndpoint(mira)).registration };
  const ask = () =>
    Promise.all([
      profileOf(server, mira.token),
      call(`${server.url}/v1/users/ME/properties`, 'GET', { headers }),
    ]);
  clock.advance(59_999);
  assert.deepEqual(
    (await ask()).map(({ status }) => status),
    [200, 200],
  );
  clock.advance(1);
  assert.deepEqual(
    (await ask()).map(({ body }) => body.errorCode),
    [911, 911],
  );
});

test('one server’s token is worthless on another', async (t) => {
  const [{ mira }, { server }] = [await twoPeople(t), await twoPeople(t)];
  assert.equal((await profileOf(server, mira.token)).status, 401);
});

test('a guest renews an expired token with its secret and keeps its identity', async (t) => {
  const { server, clock } = await twoPeople(t, { 'allow-origin': '*' });
  const first = (await guestCall(server, { name: 'Guest' })).body;
  assert.match(first.profile.username, /^guest:/);
  assert.equal(first.skypetoken, first.SkypeToken);
  for (let round = 0; round < 2; round++) {
    clock.advance(IDLE_LIFETIME_MS - 1);
    const { SkypeToken } = (await guestCall(server, { secret: first.secret })).body;
    assert.equal((await profileOf(server, SkypeToken)).body.username, first.profile.username);
  }
  assert.equal((await profileOf(server, first.SkypeToken)).status, 401);
  clock.advance(IDLE_LIFETIME_MS);
  const ended = await guestCall(server, { secret: first.secret });
  assert.deepEqual([ended.status, ended.body.status.code], [401, 40100]);
});

test('a guest’s secret works only from its own origin, and not after signing out', async (t) => {
  const { server } = await twoPeople(t, { 'allow-origin': '*' });
  const { secret, SkypeToken } = (await guestCall(server)).body;
  assert.equal((await guestCall(server, { secret }, 'https://other.example')).status, 401);
  assert.equal(
    (await call(`${server.url}/inbox/token`, 'POST', { headers: { cookie: `swc_inbox=${secret}` } })).status,
    401,
  );
  assert.equal((await guestCall(server, { secret })).status, 200);
  await chatUser(server.url, '', SkypeToken).request('POST', '/api/users/self/logout');
  assert.equal((await guestCall(server, { secret })).status, 401);
});

test('a guest reaches only people open to guests, and cannot tell who else exists', async (t) => {
  const { server, mira } = await twoPeople(t);
  const desk = await server.addUser('Desk', { openToGuests: true });
  const [guest, otherGuest] = [await server.addGuest(), await server.addGuest()];
  const write = (from, id) =>
    from.request('POST', `/v1/users/ME/conversations/${id}/messages`, { messagetype: 'Text', content: 'hi' });

  for (const id of [mira.id, otherGuest.id, '8:nobody']) {
    const { status, body } = await write(guest, id);
    assert.deepEqual(
      [status, body.message],
      [403, `No one named "${id.slice(2)}" takes messages from guests. Sign in first.`],
    );
  }
  assert.equal((await write(desk, guest.id)).body.errorCode, 730);
  assert.equal((await write(guest, desk.id)).status, 201);
  assert.equal((await write(desk, guest.id)).status, 201);
});
