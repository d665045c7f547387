import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ServicePath } from '../../src/protocol/paths.ts';
import { NEVER, sharedServer, withWidget } from '../../test/support/widget-user.js';
import { MAX_OPTION_LENGTH, MAX_OPTIONS } from './user-options.ts';

const { server, cast } = await sharedServer();

test('an option follows its user to another sign-in, and to nobody else', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  await mira.settings.setOption('swc|sound', 'ALL');
  await mira.settings.setOption('swc|sound', 'OFF');
  await mira.settings.setOption('other', 'x');
  const again = await withWidget(t, await server.signInAgain(mira));
  assert.deepEqual(await again.settings.options(['swc|sound', 'unset'], NEVER), { 'swc|sound': 'OFF' });
  assert.deepEqual(await otto.settings.options(['swc|sound'], NEVER), {});
  assert.deepEqual((await otto.request('GET', `${ServicePath.Options}/other`)).body, {
    name: 'other',
    value: null,
  });
});

test('a batch is stored whole, or not at all when it passes a limit', async () => {
  const mira = await server.addUser('Mira');
  const post = async (...options) => (await mira.request('POST', ServicePath.Options, { options })).status;
  const hosts = { name: 'hosts', value: [{ host: 'OFFICE', value: 'OFF' }] };
  const lost = { name: 'hosts', value: 'lost' };
  assert.equal(await post(hosts), 202);
  assert.equal(await post(lost, { name: 'long', value: 'x'.repeat(MAX_OPTION_LENGTH) }), 413);
  assert.equal(
    await post(...Array.from({ length: MAX_OPTIONS }, (_, value) => ({ name: `${value}`, value }))),
    409,
  );
  assert.equal(await post(lost, { name: 'a b', value: 1 }), 400);
  assert.equal(await post(lost, { name: 'deep', value: [[[[1]]]] }), 400);
  assert.deepEqual((await mira.request('GET', ServicePath.Options)).body.options, [hosts]);
});
