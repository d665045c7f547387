import assert from 'node:assert/strict';
import { createHmac, randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { CallRefusal } from '../../../src/protocol/call-wire.ts';
import { SILENCE_LIMIT_MS } from '../../../src/rules/call.ts';
import { QUARANTINE_SENDS } from '../../../src/rules/standing.ts';
import { befriend } from '../../../test/support/api.js';
import { callEventsOf, callLines, phoneOf } from '../../../test/support/calls.js';
import { openEndpoint } from '../../../test/support/polling.js';
import { twoPeople } from '../../../test/support/server.js';

async function ringing(t, flags) {
  const world = await twoPeople(t, flags);
  const { mira, otto, server, clock } = world;
  await befriend(mira, otto);
  const [caller, callee] = [phoneOf(mira), phoneOf(otto)];
  const ottoHears = await callEventsOf(otto);
  const { id } = await caller.call(otto.id, { withVideo: true });
  /** Moves the clock while these phones stay alive. */
  async function wait(ms, ...alive) {
    clock.advance(ms);
    for (const phone of alive) await phone.heartbeat(id);
    await server.services.callWarden.round();
  }
  return { ...world, caller, callee, ottoHears, id, wait };
}

const outcome = ({ state, endReason }) => [state, endReason];
const unread = async (user, peer) =>
  (await user.request('GET', `/v1/users/ME/conversations/${peer.id}`)).body.unreadCount;

test('a call rings, is answered and hung up, and leaves a started line and an ended one with its duration', async (t) => {
  const { mira, otto, caller, callee, ottoHears, id, wait } = await ringing(t);
  const [ring] = await ottoHears();
  assert.deepEqual(
    [ring.id, ring.conversationId, ring.name, ring.withVideo, ring.state],
    [id, mira.id, 'Mira', true, 'ringing'],
  );
  await wait(4000, caller);
  assert.equal((await callee.accept(id)).body.state, 'live');
  await wait(84_000, caller, callee);
  assert.deepEqual(outcome((await callee.leave(id)).body), ['ended', 'hung-up']);
  const [started, ended] = await callLines(mira, otto.id);
  assert.equal(started.type, 'started');
  assert.deepEqual([ended.type, ...ended.parts.map((part) => part.seconds)], ['ended', 84, 84]);
  assert.equal((await mira.history(otto.id)).at(-1).skypeguid, id);
  assert.equal(await unread(otto, mira), 0);
});

test('a call that is cancelled or not answered is missed and unread, and one that is declined is neither', async (t) => {
  const endings = {
    cancelled: ({ caller, id }) => caller.leave(id),
    'no-answer': ({ wait, caller }) => wait(30_000, caller),
    dropped: ({ wait }) => wait(SILENCE_LIMIT_MS + 1),
    declined: ({ callee, id }) => callee.decline(id),
  };
  for (const [reason, end] of Object.entries(endings)) {
    const world = await ringing(t);
    const { mira, otto, callee, id, ottoHears } = world;
    await end(world);
    assert.deepEqual(outcome((await ottoHears()).at(-1)), ['ended', reason]);
    const lines = await callLines(otto, mira.id);
    const isMissed = reason !== 'declined';
    assert.deepEqual(
      lines.map((line) => [line.type, line.reason]),
      [[isMissed ? 'missed' : 'ended', reason]],
    );
    assert.deepEqual([await unread(otto, mira), await unread(mira, otto)], [Number(isMissed), 0]);
    assert.equal((await callee.accept(id)).body.errorCode, CallRefusal.Over);
  }
});

test('of a user’s devices that accept at once, one has the call, and its request may be repeated', async (t) => {
  const { otto, id } = await ringing(t);
  const phones = [phoneOf(otto), phoneOf(otto), phoneOf(otto)];
  const replies = await Promise.all(phones.map((phone) => phone.accept(id)));
  const codes = replies.map(({ body }) => body.errorCode);
  assert.equal(codes.filter((code) => code === CallRefusal.AnsweredElsewhere).length, 2);
  const winner = codes.indexOf(undefined);
  assert.equal((await phones[winner].accept(id)).body.version, replies[winner].body.version);
  assert.equal((await phones[(winner + 1) % 3].leave(id)).body.state, 'live');
  assert.equal((await phones[(winner + 1) % 3].decline(id)).body.state, 'live');
});

test('two who call each other at once meet in one call', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const [one, two] = await Promise.all([phoneOf(mira).call(otto.id), phoneOf(otto).call(mira.id)]);
  assert.equal(one.id, two.id);
  assert.equal((await phoneOf(mira).view(one.id)).state, 'live');
  assert.deepEqual(
    (await callLines(mira, otto.id)).map((line) => line.type),
    ['started'],
  );
});

test('someone in a call is busy to others, and cannot begin a second one until the first has gone quiet', async (t) => {
  const { server, clock, mira, otto, callee, id } = await ringing(t);
  await callee.accept(id);
  const pia = await server.addUser('Pia');
  assert.deepEqual(outcome(await phoneOf(pia).call(otto.id)), ['ended', 'busy']);
  assert.deepEqual(
    (await callLines(otto, pia.id)).map((line) => line.type),
    ['missed'],
  );
  assert.equal((await phoneOf(mira).start(pia.id)).body.errorCode, CallRefusal.InAnotherCall);
  clock.advance(10_000);
  assert.equal((await phoneOf(mira).call(pia.id)).state, 'ringing');
  assert.deepEqual(outcome(await callee.view(id)), ['ended', 'dropped']);
});

test('a party that falls silent ends the call, and one that is heard does not', async (t) => {
  const { caller, callee, id, wait } = await ringing(t);
  await callee.accept(id);
  await wait(SILENCE_LIMIT_MS, caller);
  assert.equal((await caller.view(id)).state, 'live');
  await wait(1, caller);
  assert.deepEqual(outcome(await caller.view(id)), ['ended', 'dropped']);
});

test('a call between browsers outlives a restart of the server', async (t) => {
  const { server, clock, caller, callee, id, wait } = await ringing(t);
  await callee.accept(id);
  clock.advance(10 * SILENCE_LIMIT_MS);
  await server.restart();
  await wait(1000);
  assert.equal((await caller.view(id)).state, 'live');
});

test('a page that connects while its user is being rung is told again', async (t) => {
  const { otto, id } = await ringing(t);
  const { body } = await (await openEndpoint(otto)).poll();
  assert.deepEqual(
    body.eventMessages.map((event) => [event.resourceType, event.resource.id]),
    [['CallUpdate', id]],
  );
});

test('signals reach the leg they name once and in order, and go when the call ends', async (t) => {
  const { server, mira, caller, callee, id } = await ringing(t);
  await callee.accept(id);
  const miraHears = await callEventsOf(mira);
  const offer = { type: 'offer', sdp: 'v=0' };
  const candidate = { type: 'candidate', candidate: { candidate: 'candidate:1', sdpMid: '0' } };
  const to = (...signals) => signals.map((signal) => ({ peer: caller.legId, signal }));
  await callee.signal(id, to(offer), 1);
  await callee.signal(id, to(offer), 1);
  await callee.signal(id, [...to(candidate), { peer: randomUUID(), signal: offer }], 2);
  assert.deepEqual(
    await miraHears(),
    [offer, candidate].map((signal) => ({
      callId: id,
      legId: caller.legId,
      signals: [{ peer: callee.legId, signal }],
    })),
  );
  assert.equal((await callee.signal(id, to({ type: 'offer', sdp: 'x'.repeat(70_000) }), 3)).status, 400);
  await caller.leave(id);
  assert.deepEqual(await server.database.db.selectFrom('callSignals').selectAll().execute(), []);
});

test('what a party sends shows to the other, and a plain heartbeat makes no event', async (t) => {
  const { caller, callee, ottoHears, id } = await ringing(t);
  await callee.accept(id);
  await ottoHears();
  await caller.heartbeat(id);
  assert.deepEqual(await ottoHears(), []);
  const sending = { microphone: false, camera: true, screen: true };
  await caller.heartbeat(id, sending);
  assert.deepEqual((await ottoHears())[0].parties[0].sending, sending);
});

test('TURN credentials go only to a party of a live call, and expire', async (t) => {
  const flags = { 'turn-urls': 'turn:turn.example:3478', 'turn-secret': 'hush' };
  const { clock, caller, callee, id } = await ringing(t, flags);
  assert.deepEqual([(await caller.view(id)).ice, (await callee.view(id)).ice], [undefined, undefined]);
  const [{ urls, username, credential }] = (await callee.accept(id)).body.ice.servers;
  assert.deepEqual(urls, ['turn:turn.example:3478']);
  assert.equal(parseInt(username, 10), clock.now() / 1000 + 600);
  assert.equal(credential, createHmac('sha1', 'hush').update(username).digest('base64'));
  assert.equal((await callee.leave(id)).body.ice, undefined);
});

test('with nothing configured, no outside host is offered', async (t) => {
  const { callee, id } = await ringing(t);
  assert.deepEqual((await callee.accept(id)).body.ice, { servers: [], isRelayOnly: false });
});

test('calls meet the rules of messages: guests, blocks and the quarantine', async (t) => {
  const { server } = await twoPeople(t);
  const [mira, otto] = [await server.addUser('Ann'), await server.addUser('Bob')];
  const [guest, open] = [await server.addGuest(), await server.addUser('Open', { openToGuests: true })];
  assert.equal((await phoneOf(guest).start(mira.id)).status, 403);
  assert.equal((await phoneOf(guest).start(open.id)).status, 200);
  assert.equal((await phoneOf(mira).start(mira.id)).status, 400);
  for (let calls = 0; calls < QUARANTINE_SENDS; calls++) {
    const phone = phoneOf(mira);
    await phone.leave((await phone.call(otto.id)).id);
  }
  assert.equal((await phoneOf(mira).start(otto.id)).body.errorCode, 804);
  await otto.request('PUT', `/contacts/v2/users/SELF/contacts/blocklist/${open.id}`);
  assert.equal((await phoneOf(open).start(otto.id)).status, 403);
});

test('nobody can change a call’s line, not even its caller', async (t) => {
  const { mira, otto, caller, id } = await ringing(t);
  await caller.leave(id);
  const [line] = await mira.history(otto.id);
  const messages = `/v1/users/ME/conversations/${otto.id}/messages`;
  const forged = { messagetype: 'RichText', content: 'I never called' };
  const replies = [
    await mira.request('PUT', `${messages}/${line.id}`, forged),
    await mira.request('POST', messages, { ...forged, skypeeditedid: line.clientmessageid }),
    await mira.request('DELETE', `${messages}/${line.id}`),
    await mira.request('POST', messages, { messagetype: 'Event/Call', content: line.content }),
  ];
  assert.deepEqual(
    replies.map(({ status }) => status),
    [403, 403, 403, 403],
  );
});
