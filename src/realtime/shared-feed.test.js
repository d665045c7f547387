import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { recordingReader } from '../../test/support/node-network.js';
import { handPage } from '../../test/support/node-platform.js';
import { tabFamily } from '../../test/support/node-tabs.js';
import { SharedFeed } from './shared-feed.ts';

function setUp() {
  const clock = handClock();
  const family = tabFamily(clock);
  async function openTab(status) {
    const tab = { log: [], backlog: undefined };
    const note = (text) => void tab.log.push(`${clock.now()} ${text}`);
    const connect = (reader) => {
      note(`connect from ${reader.cursor()}`);
      reader.report({ type: 'status', status: { state: 'online', transport: 'socket' } });
      tab.fail = () => reader.report({ type: 'status', status: { state: 'offline', transport: 'socket' } });
      tab.push = (id) =>
        reader.report({ type: 'events', envelopes: [{ id }], span: { after: id - 1, upTo: id } });
      return { check: () => note('check'), markActive: note, stop: () => note('disconnect') };
    };
    const tabs = family((action) => (tab.backlog ? tab.backlog.push(action) : queueMicrotask(action)));
    tab.feed = new SharedFeed(
      'name',
      connect,
      { clock, tabs, page: handPage(status) },
      recordingReader(clock, tab.log),
    );
    await clock.advance();
    return tab;
  }
  return { clock, openTab };
}

const LEADING = ['0 connect from 0', '0 online socket'];
const FOLLOWING = ['0 online socket', '0 events'];

test('the first tab connects, and passes its status and events to the next', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab()];
  leader.push(1);
  await clock.advance();
  assert.deepEqual(leader.log, [...LEADING, '0 events 1']);
  assert.deepEqual(follower.log, [...FOLLOWING, '0 events 1']);
});

test('a follower’s checks and activity reach the leader’s connection', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab()];
  follower.feed.check();
  follower.feed.markActive('in-call');
  await clock.advance();
  assert.deepEqual(leader.log, [...LEADING, '0 check', '0 in-call']);
});

test('a quiet leader that answers each roll call keeps the lead', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab()];
  await clock.advance(20_000);
  assert.deepEqual(leader.log, LEADING);
  assert.deepEqual(follower.log, [...FOLLOWING, '15000 online socket', '15000 events']);
});

test('when the leader closes, the follower connects from its own cursor', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab()];
  leader.push(1);
  leader.feed.stop();
  await clock.advance();
  follower.feed.stop();
  assert.deepEqual(follower.log, [
    ...FOLLOWING,
    '0 events 1',
    '0 connect from 1',
    '0 online socket',
    '0 disconnect',
  ]);
  assert.equal(clock.pendingTimers(), 0);
});

test('a tab on screen takes over from a frozen leader, which follows once it wakes', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab()];
  leader.backlog = [];
  await clock.advance(18_000);
  follower.push(1);
  for (const action of leader.backlog) action();
  assert.deepEqual(follower.log, [
    ...FOLLOWING,
    '18000 connect from 0',
    '18000 online socket',
    '18000 events 1',
  ]);
  assert.deepEqual(leader.log, [...LEADING, '18000 disconnect', '18000 online socket', '18000 events 1']);
});

test('a hidden tab leaves a frozen leader alone', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab({ isVisible: false })];
  leader.backlog = [];
  await clock.advance(60_000);
  assert.deepEqual(follower.log, FOLLOWING);
});

test('a follower on screen takes over from a leader that stays offline', async () => {
  const { clock, openTab } = setUp();
  const [leader, follower] = [await openTab(), await openTab()];
  leader.fail();
  await clock.advance(15_000);
  assert.ok(follower.log.includes('15000 connect from 0'));
  assert.ok(leader.log.includes('15000 disconnect'));
});
