import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HEARTBEAT_MS, SILENCE_LIMIT_MS } from '../../../src/rules/call.ts';
import { befriend } from '../../../test/support/api.js';
import { phoneOf } from '../../../test/support/calls.js';
import { twoPeople } from '../../../test/support/server.js';
import { SIGNAL_BYTES_PER_MINUTE, SIGNAL_LIFETIME_MS } from './signal-limits.ts';

async function ringing(t) {
  const world = await twoPeople(t);
  await befriend(world.mira, world.otto);
  const [caller, callee] = [phoneOf(world.mira), phoneOf(world.otto)];
  return { ...world, caller, callee, id: (await caller.call(world.otto.id)).id };
}

for (const reason of ['declined', 'hung-up']) {
  test(`blocking the caller ends the call as ${reason}`, async (t) => {
    const { server, mira, otto, caller, callee, id } = await ringing(t);
    if (reason === 'hung-up') await callee.accept(id);
    await otto.request('PUT', `/contacts/v2/users/SELF/contacts/blocklist/${mira.id}`);
    await server.services.callWarden.round();
    assert.equal((await caller.view(id)).endReason, reason);
  });
}

test('a party’s signals are limited in pace on all its legs, not in number, and old ones are deleted', async (t) => {
  const { server, clock, mira, otto, caller, callee, id } = await ringing(t);
  await callee.accept(id);
  const offer = [{ peer: caller.legId, signal: { type: 'offer', sdp: 'x'.repeat(50_000) } }];
  for (let sent = 0; sent < SIGNAL_BYTES_PER_MINUTE; sent += 50_000)
    assert.equal((await callee.signal(id, offer)).status, 200);
  const second = phoneOf(otto);
  await second.call(mira.id);
  const { status, headers } = await second.signal(id, offer);
  assert.deepEqual([status, headers.get('retry-after')], [429, '60']);
  assert.equal((await caller.signal(id, [])).status, 200);

  // The parties fall silent as the clock jumps, which is not what is tested.
  await server.services.callWarden.stop();
  clock.advance(SIGNAL_LIFETIME_MS + 1);
  assert.equal((await second.signal(id, offer, 100_000)).status, 200);
  assert.equal((await server.database.db.selectFrom('callSignals').select('id').execute()).length, 1);
});

test('a call that nobody takes up after a restart does not count the time that the server was away', async (t) => {
  const { server, clock, caller, callee, id } = await ringing(t);
  const { callWarden } = server.services;
  await callee.accept(id);
  await callWarden.stop();
  clock.advance(10 * 60_000);
  await callWarden.start();
  await callWarden.round();
  assert.equal((await caller.view(id)).state, 'live');
  clock.advance(SILENCE_LIMIT_MS + 1);
  await callWarden.round();
  const { endReason, durationMs } = await caller.view(id);
  assert.deepEqual([endReason, durationMs], ['dropped', HEARTBEAT_MS]);
});
