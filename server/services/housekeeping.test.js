import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEndpoint } from '../../test/support/polling.js';
import { twoPeople } from '../../test/support/server.js';
import { ENDPOINT_IDLE_MS, EVENT_RETENTION_MS } from './housekeeping.ts';

test('an endpoint that is not heard from expires, and one that polls does not', async (t) => {
  const { server, clock, mira } = await twoPeople(t);
  const [idle, busy] = [await openEndpoint(mira), await openEndpoint(mira)];
  clock.advance(ENDPOINT_IDLE_MS);
  await busy.take();
  clock.advance(1);
  await server.services.housekeeping.sweep();
  assert.equal((await idle.poll({ wait: 0 })).body.errorCode, 729);
  assert.deepEqual(await busy.take(), []);
});

test('old events expire, a reader behind them must subscribe again, and the messages stay', async (t) => {
  const { server, clock, mira, otto } = await twoPeople(t, { 'token-lifetime': 3 * 86_400 });
  await otto.send(mira.id, 'old');
  clock.advance(EVENT_RETENTION_MS + 1);
  await otto.send(mira.id, 'new');
  await server.services.housekeeping.sweep();
  const endpoint = await openEndpoint(mira);
  assert.equal((await endpoint.poll({ ackId: 0 })).body.errorCode, 450);
  assert.equal((await endpoint.subscribe({ cursor: 0 })).body.cursor, 2);
  assert.equal((await endpoint.subscribe({ cursor: 1 })).body.cursor, 1);
  assert.equal((await endpoint.take())[0].resource.content, 'new');
  assert.equal((await mira.history(otto.id)).length, 2);
});

test('expired sessions are removed and live ones kept', async (t) => {
  const { server, clock } = await twoPeople(t);
  const guest = await server.addGuest();
  clock.advance(86_400_000);
  await server.services.housekeeping.sweep();
  assert.deepEqual(await server.database.db.selectFrom('sessions').select('userId').execute(), [
    { userId: guest.id },
  ]);
});
