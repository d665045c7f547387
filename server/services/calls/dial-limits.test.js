import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CallRefusal } from '../../../src/protocol/call-wire.ts';
import { callLines, phoneOf } from '../../../test/support/calls.js';
import { twoPeople } from '../../../test/support/server.js';
import { resolveSettings } from '../../settings.ts';

const MINUTE = 60_000;
const SHOP = '+442079460000';
const FLAGS = {
  'janus-url': 'ws://127.0.0.1:1',
  'sip-trunk': 'trunk.example',
  'dial-allow': '+44 (0)20 7946-0000, 0049 30*',
};

/** The limits are judged before the gateway is asked, so a stand-in that only records will do. */
async function dialling(t, flags) {
  const world = await twoPeople(t, { ...FLAGS, ...flags });
  const dialled = [];
  t.mock.method(world.server.services.calls.legs.gateway, 'dial', (destination, listener) => {
    const leg = { destination, listener, isClosed: false, signal() {}, close: () => (leg.isClosed = true) };
    dialled.push(leg);
    return leg;
  });
  async function talk(user, ms) {
    const phone = phoneOf(user);
    const { id } = await phone.call(SHOP);
    dialled.at(-1).listener.answered();
    await phone.heartbeat(id);
    world.clock.advance(ms);
    await phone.heartbeat(id);
    await world.server.services.callWarden.round();
    return (await phone.leave(id)).body;
  }
  const refusal = async (user, target = SHOP) => (await phoneOf(user).start(target)).body.errorCode;
  return { ...world, dialled, talk, refusal };
}

test('only the numbers and prefixes that the operator allows are dialled, however they are written', async (t) => {
  const { mira, otto, dialled, refusal } = await dialling(t);
  for (const number of ['+4420794600001', '+44207946000', '+4931123456', '4:+19005550100'])
    assert.equal(await refusal(mira, number), CallRefusal.NumberForbidden, number);
  await phoneOf(mira).call('0044 20 7946 0000');
  await phoneOf(otto).call('4:+49 30 1234');
  assert.deepEqual(
    dialled.map((leg) => leg.destination),
    [{ number: SHOP }, { number: '+49301234' }],
  );
  assert.deepEqual(resolveSettings({ ...FLAGS, 'dial-allow': ' +1*;\n' }, {}).dialAllow, ['+1*']);
  assert.throws(() => resolveSettings({ ...FLAGS, 'dial-allow': '*' }, {}), /--dial-allow/);
});

test('a server with no gateway says so, and a bot with no address says that it takes no calls', async (t) => {
  const { server, mira } = await twoPeople(t);
  assert.equal((await phoneOf(mira).start(SHOP)).body.errorCode, CallRefusal.NoGateway);
  const bot = await server.addBot('Echo', 'http://127.0.0.1:1/');
  assert.equal((await phoneOf(mira).start(bot.id)).body.errorCode, CallRefusal.NotCallable);
});

test('a call is cut at its limit, its leg is closed, and its lines stand under the number', async (t) => {
  const { mira, dialled, talk } = await dialling(t, { 'dial-minutes': 2 });
  assert.equal((await talk(mira, 2 * MINUTE)).endReason, 'time-limit');
  assert.ok(dialled[0].isClosed);
  assert.deepEqual(
    (await callLines(mira, `4:${SHOP}`)).map((line) => [line.type, line.parts[0].seconds]),
    [
      ['started', undefined],
      ['ended', 120],
    ],
  );
});

test('a caller has so many calls an hour, and becoming a new guest does not give more', async (t) => {
  const { server, clock, mira, talk, refusal } = await dialling(t, { 'dial-caller-rate': 2 });
  for (let calls = 0; calls < 2; calls++) await talk(await server.addGuest(), 1000);
  const { status, headers } = await phoneOf(await server.addGuest()).start(SHOP);
  assert.deepEqual([status, headers.get('retry-after')], [429, '3598']);
  assert.equal(await refusal(mira), undefined);
  clock.advance(60 * MINUTE);
  assert.equal(await refusal(await server.addGuest()), undefined);
});

test('guests at the addresses of one network count as one caller', async (t) => {
  const { server } = await dialling(t, { 'dial-caller-rate': 1, 'trust-proxy': '127.0.0.1' });
  const expected = {
    '2001:db8:0:100::1': 200,
    '2001:db8:0:100::2': 429,
    '2001:0DB8:0000:01ff:1:2:3:4': 429,
    '2001:db8:0:200::1': 200,
    '192.0.2.1': 200,
    '::ffff:192.0.2.1': 429,
    '::ffff:192.0.2.2': 200,
  };
  for (const [address, status] of Object.entries(expected)) {
    const guest = await server.addGuest();
    const proxied = { request: (...parts) => guest.request(...parts, { 'X-Forwarded-For': address }) };
    assert.equal((await phoneOf(proxied).start(SHOP)).status, status, address);
  }
});

test('the last call of the day lasts only for the minutes that are left, each minute begun counting', async (t) => {
  const { mira, otto, talk, refusal } = await dialling(t, { 'dial-minutes': 3, 'dial-caller-minutes': 4 });
  await talk(mira, 2 * MINUTE + 1);
  assert.equal((await talk(mira, MINUTE)).endReason, 'time-limit');
  assert.deepEqual([await refusal(mira), await refusal(otto)], [CallRefusal.DialLimit, undefined]);
});

test('a restart ends a call, which then counts only for the minutes that it lasted', async (t) => {
  const { server, clock, mira, dialled, refusal } = await dialling(t, { 'dial-caller-minutes': 2 });
  const phone = phoneOf(mira);
  const { id } = await phone.call(SHOP);
  dialled[0].listener.answered();
  await phone.heartbeat(id);
  await server.services.callWarden.stop();
  clock.advance(10 * MINUTE);
  await server.services.callWarden.start();
  assert.equal((await phone.view(id)).endReason, 'gateway-failed');
  assert.equal(await refusal(mira), undefined);
});

test('calls that are under way count against the server’s limits at their longest', async (t) => {
  for (const limit of [{ 'dial-server-minutes': 30 }, { 'dial-server-rate': 2 }]) {
    const { server, refusal } = await dialling(t, limit);
    const callers = await Promise.all(['A', 'B', 'C', 'D'].map((name) => server.addUser(name)));
    const codes = await Promise.all(callers.map((user) => refusal(user)));
    assert.equal(codes.filter((code) => code === CallRefusal.DialLimit).length, 2);
  }
});

test('a number’s conversation takes marks and no messages', async (t) => {
  const { mira, talk } = await dialling(t);
  await talk(mira, 1000);
  const path = `/v1/users/ME/conversations/4:${SHOP}`;
  assert.equal(
    (await mira.request('POST', `${path}/messages`, { messagetype: 'Text', content: 'hi' })).status,
    400,
  );
  assert.equal(
    (await mira.request('PUT', `${path}/properties?name=favorite`, { favorite: true })).status,
    200,
  );
  assert.equal((await mira.request('GET', path)).body.displayName, SHOP);
});

test('a bot is called at its SIP address, which no caller learns', async (t) => {
  const { server, mira, dialled } = await dialling(t);
  const { id, guid } = await server.addBot('Echo', 'http://127.0.0.1:1/');
  const register = (sipAddress) =>
    server.admin('PUT', `/bots/${guid}`, {
      displayName: 'Echo',
      endpoint: 'http://127.0.0.1:1/',
      sipAddress,
    });
  assert.equal((await register('echo at pbx')).status, 400);
  await register(' sip:echo@pbx.example ');
  assert.doesNotMatch(JSON.stringify(await phoneOf(mira).call(id)), /pbx/);
  assert.deepEqual(dialled[0].destination, { sipAddress: 'sip:echo@pbx.example' });
});
