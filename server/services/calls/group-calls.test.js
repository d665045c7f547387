import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CallRefusal } from '../../../src/protocol/call-wire.ts';
import { Resource } from '../../../src/protocol/wire.ts';
import { ALONE_LIMIT_MS, LIVE_STATE_MS } from '../../../src/rules/call.ts';
import { call as request } from '../../../test/support/api.js';
import { callEventsOf, callLines, phoneOf } from '../../../test/support/calls.js';
import { routesOf } from '../../../test/support/routes.js';
import { manualClock, serverFor } from '../../../test/support/server.js';

async function groupOf(t, size) {
  const clock = manualClock();
  const server = await serverFor(t, {}, clock.now);
  const users = await Promise.all(
    ['Ann', 'Bob', 'Cy', 'Dee', 'Eve'].slice(0, size).map((name) => server.addUser(name)),
  );
  const group = await users[0].createGroup(users.slice(1), { joiningenabled: true });
  const shown = async (user) => (await user.request('GET', `/v1/users/ME/conversations/${group}`)).body.call;
  return {
    server,
    clock,
    users,
    group,
    shown,
    phones: users.map(phoneOf),
    round: () => server.services.callWarden.round(),
  };
}

const states = ({ parties }) => Object.fromEntries(parties.map(({ name, state }) => [name, state]));

test('a group’s call shows in the conversation, takes late joiners up to four, and ends with its last pair', async (t) => {
  const { clock, users, group, shown, phones, round } = await groupOf(t, 5);
  const [ann, bob, cy, dee, eve] = phones;
  const { id } = await ann.call(group);
  assert.deepEqual(await shown(users[4]), { id, partyCount: 1 });
  await bob.accept(id);
  await cy.decline(id);
  clock.advance(30_000);
  for (const phone of [ann, bob]) await phone.heartbeat(id);
  await round();
  assert.deepEqual(states(await ann.view(id)), {
    Ann: 'joined',
    Bob: 'joined',
    Cy: 'declined',
    Dee: 'missed',
    Eve: 'missed',
  });

  for (const phone of [cy, dee]) assert.equal((await phone.call(group)).id, id);
  assert.equal((await eve.start(group)).body.errorCode, CallRefusal.Full);
  assert.deepEqual(await shown(users[4]), { id, partyCount: 4 });
  clock.advance(5000);
  for (const phone of [ann, bob]) assert.equal((await phone.leave(id)).body.state, 'live');
  assert.equal((await cy.leave(id)).body.state, 'ended');
  assert.equal(await shown(users[4]), undefined);
  const [started, ended] = await callLines(users[4], group);
  assert.equal(started.type, 'started');
  assert.deepEqual(Object.fromEntries(ended.parts.map((part) => [part.name, part.seconds])), {
    Ann: 35,
    Bob: 35,
    Cy: 5,
    Dee: 5,
    Eve: undefined,
  });
});

test('a group’s call that nobody joins is missed, and members are reminded of it meanwhile', async (t) => {
  const { clock, users, group, phones, round } = await groupOf(t, 2);
  const bobHears = await callEventsOf(users[1], [Resource.Messages]);
  const { id } = await phones[0].call(group);
  const liveStates = async () =>
    (await bobHears()).filter((message) => message.messagetype === 'Control/LiveState');
  const counts = [];
  for (const step of [0, LIVE_STATE_MS - 1, 1, ALONE_LIMIT_MS]) {
    clock.advance(step);
    await phones[0].heartbeat(id);
    await round();
    counts.push((await liveStates()).length);
  }
  assert.deepEqual(counts, [1, 0, 1, 0]);
  assert.deepEqual(
    (await callLines(users[1], group)).map((line) => line.type),
    ['started', 'missed'],
  );
});

test('a group’s call does not ring one who has muted it, and a guest who came by link can join', async (t) => {
  const { server, users, group, phones } = await groupOf(t, 3);
  await users[2].request('PUT', `/v1/users/ME/conversations/${group}/properties?name=alerts`, {
    alerts: false,
  });
  assert.deepEqual(states(await phones[0].call(group)), { Ann: 'joined', Bob: 'ringing' });
  const { code } = (await users[0].request('POST', '/invite/v1/meetings', { threadId: group })).body;
  const guest = await server.addGuest();
  await guest.request('POST', `/invite/v1/meetings/${code}/members`, { displayName: 'Gus' });
  assert.equal(states(await phoneOf(guest).call(group)).Gus, 'joined');
});

test('joining from another device moves the call there, and the first can no longer signal', async (t) => {
  const { users, group, phones } = await groupOf(t, 2);
  const { id } = await phones[0].call(group);
  await phones[1].accept(id);
  const second = phoneOf(users[1]);
  assert.equal((await second.call(group)).parties.at(-1).legId, second.legId);
  assert.equal((await phones[1].signal(id, [])).status, 403);
  assert.equal((await phones[1].leave(id)).body.state, 'live');
});

test('a member who is removed leaves the call, and learns nothing more of it', async (t) => {
  const { users, group, phones, round } = await groupOf(t, 3);
  const { id } = await phones[0].call(group);
  for (const phone of phones.slice(1)) await phone.accept(id);
  const cyHears = await callEventsOf(users[2]);
  await users[0].request('DELETE', `/v1/threads/${group}/members/${users[2].id}`);
  await round();
  assert.deepEqual(
    (await cyHears()).map(({ parties, ice }) => [parties.map((party) => party.leftFor), ice]),
    [[['removed'], undefined]],
  );
  await phones[1].leave(id);
  assert.deepEqual(await cyHears(), []);
  assert.equal((await phones[2].heartbeat(id)).status, 404);
});

test('every route that names a call answers a stranger as if there were none, and only a party’s own leg signals', async (t) => {
  const { server, users, group, phones } = await groupOf(t, 4);
  const { id } = await phones[0].call(group);
  await phones[1].accept(id);
  await users[0].request('DELETE', `/v1/threads/${group}/members/${users[3].id}`);
  const before = await phones[0].view(id);
  const routes = routesOf(server.app).filter(({ path }) => path.includes(':callId'));
  assert.equal(routes.length, 6);
  const body = {
    sending: before.parties[0].sending,
    batch: 1,
    signals: [{ peer: phones[1].legId, signal: { type: 'restart' } }],
  };
  const callers = {
    nobody: undefined,
    stranger: await server.addUser('Stranger'),
    guest: await server.addGuest(),
    removed: users[3],
  };
  for (const { method, path } of routes) {
    const url = path.replace(':callId', id).replace(':legId', phones[0].legId);
    const given = method === 'GET' ? undefined : body;
    for (const [name, user] of Object.entries(callers)) {
      const { status } = await (user?.request(method, url, given) ??
        request(server.url + url, method, { body: given }));
      assert.equal(status, user ? 404 : 401, `${method} ${path} as ${name}`);
    }
    // A member who is not in the call, with the id of another's leg.
    if (!path.includes(':legId')) continue;
    const { status } = await users[2].request(method, url, given);
    assert.equal(
      status,
      { 'PATCH :legId': 403, 'POST :legId': 409 }[`${method} ${path.split('/').at(-1)}`] ?? 200,
    );
  }
  assert.equal((await phoneOf(callers.stranger).start(group)).status, 404);
  assert.equal((await phoneOf(callers.stranger).start(users[0].id, { id })).status, 404);
  const joined = ({ parties }) => parties.filter((party) => party.state === 'joined');
  assert.deepEqual(joined(await phones[0].view(id)), joined(before));
});

test('nor does one who is removed while being rung, or after hanging up', async (t) => {
  const { users, group, phones, round } = await groupOf(t, 4);
  const { id } = await phones[0].call(group);
  for (const phone of phones.slice(1, 3)) await phone.accept(id);
  await phones[2].leave(id);
  const hearers = await Promise.all(users.slice(2).map((user) => callEventsOf(user)));
  const heard = () => Promise.all(hearers.map(async (hears) => (await hears()).map(states)));
  for (const user of users.slice(2))
    await users[0].request('DELETE', `/v1/threads/${group}/members/${user.id}`);
  await round();
  assert.deepEqual(await heard(), [[], [{ Dee: 'declined' }]]);
  await phones[1].leave(id);
  assert.deepEqual(await heard(), [[], []]);
});
