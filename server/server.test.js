import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openEndpoint, pollsHeld } from '../test/support/polling.js';
import { twoPeople } from '../test/support/server.js';

test('a shutdown answers waiting polls instead of cutting them off', async (t) => {
  const { server, mira } = await twoPeople(t);
  const endpoint = await openEndpoint(mira);
  const held = pollsHeld(t, server);
  const poll = endpoint.poll();
  await held;
  await server.close();
  const { status, body } = await poll;
  assert.deepEqual([status, body.eventMessages], [200, []]);
});

test('tokens, history, endpoints and undelivered events survive a restart', async (t) => {
  const { server, mira, otto } = await twoPeople(t);
  const endpoint = await openEndpoint(mira);
  await otto.send(mira.id, 'delivered');
  await endpoint.take();
  const id = await otto.send(mira.id, 'waiting');
  await server.restart();
  assert.ok((await otto.send(mira.id, 'after')) > id);
  assert.deepEqual(
    (await endpoint.take()).map(({ resource }) => resource.content),
    ['waiting', 'after'],
  );
  assert.equal((await mira.history(otto.id)).length, 3);
});
