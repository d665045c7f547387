import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findUser } from '../../server/storage/users.ts';
import { parseTarget } from '../../src/rules/target.ts';
import { ChatPane } from '../../src/stores/chat-pane.ts';
import { Notifications } from '../../src/stores/notifications.ts';
import { isIdle } from '../support/node-client.js';
import { Device } from './device.js';
import { createWorld } from './world.js';

/** Mira looks at Otto's chat on her laptop, and her phone has the site open too. */
async function scene(t) {
  const world = await createWorld(1);
  const { accounts, messages } = world.services;
  const people = [];
  for (const name of ['mira', 'otto']) {
    await accounts.putUser(name, { displayName: name });
    people.push(await findUser(world.database.db, `8:${name}`));
  }
  const [mira, otto] = people;
  await messages.send(otto, mira.id, { type: 'Text', content: 'Hello' });
  await messages.send(mira, otto.id, { type: 'Text', content: 'Hello' });
  const signIn = { token: (await accounts.mintToken('mira')).token };
  const [laptop, phone] = ['laptop', 'phone'].map((name) =>
    new Device(world, { name, signIn, transport: 'socket' }).openTab(),
  );
  const options = { target: parseTarget(otto.id), isLauncher: false, isOpen: true };
  const pane = new ChatPane(laptop.client, options);
  pane.update({ isOnScreen: true });
  t.after(() => {
    for (const part of [pane, laptop.client, phone.client]) part.dispose();
    return world.dispose();
  });
  await world.until(() =>
    [laptop, phone].every(({ client }) => isIdle(client) && client.session.connection.state === 'online'),
  );
  await world.clock.advance(10_000);
  world.trace.length = 0;

  return {
    laptop,
    phone,
    pass: (ms) => world.clock.advance(ms),
    marks: () => world.trace.filter((line) => /laptop.* PUT .*\/properties/.test(line)).length,
    unreadOnPhone: () => phone.client.session.conversations.find(otto.id).unreadCount,
    async receive(count, gapMs = 100) {
      for (let sent = 0; sent < count; sent++) {
        await messages.send(otto, mira.id, { type: 'Text', content: 'More' });
        await world.clock.advance(gapMs);
      }
    },
    noticesOn({ client: { session } }) {
      const notices = [];
      const host = { shelf: session.platform.shelf, isShown: () => false, hasAttention: () => true };
      session.attach(new Notifications(session, { ...host, present: ({ type }) => notices.push(type) }));
      return notices;
    },
  };
}

test('a long burst that is being read takes few marks, and sets off nothing on another device', async (t) => {
  const { phone, receive, pass, marks, unreadOnPhone, noticesOn } = await scene(t);
  const notices = noticesOn(phone);
  await receive(100);
  await pass(5000);
  assert.equal(marks(), 8);
  assert.equal(unreadOnPhone(), 0);
  assert.deepEqual(notices, []);
});

test('once a burst has thinned out, each message is marked at once again', async (t) => {
  const { receive, unreadOnPhone } = await scene(t);
  await receive(60);
  await receive(3, 2000);
  for (let round = 0; round < 3; round++) {
    await receive(1, 600);
    assert.equal(unreadOnPhone(), 0);
  }
});

test('a reader who turns away in a burst has it marked at once, and is told of what comes next', async (t) => {
  const { laptop, phone, receive, pass, unreadOnPhone, noticesOn } = await scene(t);
  const [here, there] = [noticesOn(laptop), noticesOn(phone)];
  await receive(30);
  assert.ok(unreadOnPhone() > 0);
  laptop.page.set({ isVisible: false });
  await pass(200);
  assert.equal(unreadOnPhone(), 0);
  await receive(1, 1000);
  assert.deepEqual([here, there], [['UnreadMessage'], []]);
  await pass(2400);
  assert.deepEqual(there, ['UnreadMessage']);
});

test('one message that was read does not hold back the notice of the next', async (t) => {
  const { laptop, phone, receive, noticesOn } = await scene(t);
  const notices = noticesOn(phone);
  await receive(1, 500);
  laptop.page.set({ isFocused: false });
  await receive(1, 1000);
  assert.deepEqual(notices, ['UnreadMessage']);
});

for (const [when, after] of [
  ['in the middle of', 40],
  ['at the end of', 0],
])
  test(`a page that loads ${when} a burst that is being read is told nothing`, async (t) => {
    const { phone, receive, pass, noticesOn } = await scene(t);
    await receive(52);
    phone.load();
    await pass(300);
    const notices = noticesOn(phone);
    await receive(after);
    await pass(10_000);
    assert.deepEqual(notices, []);
  });

test('a notice that was held back is given on the next page', async (t) => {
  const { laptop, phone, receive, pass, noticesOn } = await scene(t);
  noticesOn(phone);
  await receive(30);
  laptop.page.set({ isVisible: false });
  await receive(1, 1500);
  phone.load();
  await pass(300);
  const notices = noticesOn(phone);
  await pass(5000);
  assert.deepEqual(notices, ['Reminder']);
});
