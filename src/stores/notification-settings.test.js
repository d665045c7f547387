import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { memoryStorage } from '../../test/support/node-platform.js';
import { NotificationSettings } from './notification-settings.ts';

const HOUR_MS = 3_600_000;
const option = (value) => JSON.stringify([{ host: 'SCOM', value }]);

/** `load` is a new page in the same tab. */
function setUp() {
  const clock = handClock();
  const server = { stored: {}, writes: [] };
  const settings = {
    options: async () => ({ ...server.stored }),
    async setOption(name, value) {
      server.writes.push(name);
      server.stored[name] = value;
    },
  };
  const platform = { shelf: memoryStorage()(), tabShelf: memoryStorage()() };
  async function load(id = '8:ann') {
    const tasks = { clock, ended: new AbortController().signal };
    const store = new NotificationSettings({
      user: { id },
      platform,
      tasks,
      services: async () => ({ settings }),
    });
    await store.refresh();
    return store;
  }
  return { clock, server, load };
}

test('a tab keeps one user’s settings for an hour', async () => {
  const { clock, server, load } = setUp();
  await load();
  server.stored.newMessage = option('OFF');
  await clock.advance(HOUR_MS - 1);
  assert.equal((await load()).level('newMessage'), 'ALL');
  assert.equal((await load('8:otto')).level('newMessage'), 'OFF');
  await clock.advance(1);
  assert.equal((await load()).level('newMessage'), 'OFF');
});

test('of quick choices the last is stored, and what another host set meanwhile is kept', async () => {
  const { server, load } = setUp();
  const store = await load();
  server.stored.newMessage = JSON.stringify([{ host: 'OFFICE', value: 'OFF' }]);
  await Promise.all([store.choose('newMessage', 'OFF'), store.choose('newMessage', 'NOTIFICATION')]);
  assert.equal(store.level('newMessage'), 'NOTIFICATION');
  assert.deepEqual(server.writes, ['newMessage']);
  assert.deepEqual(JSON.parse(server.stored.newMessage)[0], { host: 'OFFICE', value: 'OFF' });
});
