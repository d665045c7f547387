import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SocketPath } from '../../src/protocol/socket.ts';
import { startFaultProxy } from '../support/fault-proxy.js';
import { assertEqualsFreshFetch, assertEventsSuffice } from '../support/fresh-fetch.js';
import { clientFor, detailsOf, until } from '../support/node-client.js';
import { nodePlatform } from '../support/node-platform.js';
import { twoPeople } from '../support/server.js';

const { network } = nodePlatform();
const platformWith = (parts) => nodePlatform({ network: { ...network, ...parts } });
const statuses = (client) =>
  detailsOf(client, 'connection-change').map(({ state, transport }) => `${state} ${transport}`);
const texts = (client) => detailsOf(client, 'message').map(({ text }) => text);

async function proxyFor(t, server) {
  const proxy = await startFaultProxy(server.url);
  t.after(() => proxy.stop());
  return proxy;
}

test('asked to reconnect, a client registers a new socket before it closes the old, and misses nothing', async (t) => {
  const { server, clock, mira, otto } = await twoPeople(t, { 'token-lifetime': 65 });
  const steps = [];
  const platform = platformWith({
    openSocket(url, listener) {
      const socket = network.openSocket(url, listener);
      const number = steps.filter((step) => step.startsWith('open')).length + 1;
      steps.push(`open ${number}`);
      return { ...socket, close: () => (steps.push(`close ${number}`), socket.close()) };
    },
    async fetch(url, request) {
      const response = await network.fetch(url, request);
      if (url.endsWith(SocketPath.Registrations)) steps.push('registered');
      return response;
    },
  });
  const live = await clientFor(t, mira, { transport: 'socket', platform });
  const sent = [];
  await assertEventsSuffice(t, live, mira, async () => {
    clock.advance(36_000);
    server.services.pushHub.tick();
    await until(async () => {
      const hasSwitched = steps.includes('close 1');
      await otto.send(mira.id, `number ${sent.length}`);
      sent.push(`number ${sent.length}`);
      return hasSwitched;
    });
  });
  assert.deepEqual(steps, ['open 1', 'registered', 'open 2', 'registered', 'close 1']);
  assert.deepEqual(statuses(live), ['connecting socket', 'online socket']);
  assert.deepEqual(texts(live), sent);
});

test('a registration that arrives after its client has moved on does not take the events away', async (t) => {
  const { mira, otto } = await twoPeople(t);
  let sendLate;
  const platform = platformWith({
    fetch(url, request) {
      if (sendLate || !url.endsWith(SocketPath.Registrations)) return network.fetch(url, request);
      sendLate = () => network.fetch(url, { ...request, signal: undefined });
      // A refusal is the quickest way to make the client start over with a new allocation.
      return Promise.resolve(new Response(null, { status: 400 }));
    },
  });
  const live = await clientFor(t, mira, { transport: 'socket', platform });
  assert.equal((await sendLate()).status, 202);
  await assertEventsSuffice(t, live, mira, () => otto.send(mira.id, 'hello'));
});

test('where sockets are blocked, events come by long poll', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const platform = platformWith({
    openSocket: (url, listener) => network.openSocket(url.replace('/websocket/', '/nowhere/'), listener),
  });
  const live = await clientFor(t, mira, { platform });
  await assertEventsSuffice(t, live, mira, () => otto.send(mira.id, 'hello'));
  assert.equal(statuses(live).at(-1), 'online poll');
});

for (const transport of ['socket', 'poll']) {
  test(`by ${transport}, a client of a former host is sent on to the public one`, async (t) => {
    const flags = {};
    const { server, mira, otto } = await twoPeople(t, flags);
    const former = await proxyFor(t, server);
    Object.assign(flags, { 'public-url': server.url, 'redirect-hosts': new URL(former.url).host });
    await server.restart();
    const sentTo = [];
    const platform = platformWith({
      fetch(url, request) {
        if (url.endsWith('/messages')) sentTo.push(new URL(url).origin);
        return network.fetch(url, request);
      },
    });
    const live = await clientFor(t, mira, { url: former.url, transport, platform });
    await assertEventsSuffice(t, live, mira, () => live.send(otto.id, 'hello'));
    assert.deepEqual(sentTo, [server.url]);
    const { groups } = await live.session.services();
    await assertEventsSuffice(t, live, mira, () => groups.create([otto.id], {}));
  });

  test(`by ${transport}, a client that was away for longer than the log keeps events catches up`, async (t) => {
    const { server, clock, mira, otto } = await twoPeople(t, { 'token-lifetime': 30 * 86_400 });
    const [edited, deleted] = [await otto.send(mira.id, 'one'), await otto.send(mira.id, 'two')];
    const platform = nodePlatform();
    const live = await clientFor(t, mira, { transport, platform });
    live.session.conversations.ensure(otto.id).open();
    await assertEqualsFreshFetch(live, mira);

    platform.page.set({ isOnline: false });
    live.send(otto.id, 'written offline');
    await Promise.all([
      otto.edit(mira.id, edited, 'first'),
      otto.remove(mira.id, deleted),
      otto.send(mira.id, 'three'),
    ]);
    clock.advance(2 * 86_400_000);
    await server.services.housekeeping.sweep();
    platform.page.set({ isOnline: true });

    await assertEqualsFreshFetch(live, mira);
    const shown = live.session.conversations.find(otto.id).messages.map(({ content }) => content);
    assert.deepEqual([shown, texts(live)], [['first', '', 'three', 'written offline'], ['three']]);
  });
}

test('a message that a slower tab puts back in the outbox is stored and reported once', async (t) => {
  const { mira, otto } = await twoPeople(t);
  const live = await clientFor(t, mira);
  live.send(otto.id, 'hello');
  const [item] = live.session.outbox.items;
  await assertEqualsFreshFetch(live, mira);
  live.session.sender.retry(item);
  await assertEqualsFreshFetch(live, mira);
  assert.deepEqual([(await otto.history(mira.id)).length, detailsOf(live, 'message-sent').length], [1, 1]);
});
