import { autorun } from 'mobx';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { ConversationList } from './conversation-list.ts';

const message = (id) => ({ id, version: 1, senderId: '8:other', type: 'Text', content: '' });
const summary = (id, time, fields) => ({
  id,
  lastMessage: message(time),
  eventCursor: 1,
  visibleFrom: 0,
  ...fields,
});

async function listOf(pages, marked = []) {
  const clock = handClock();
  const fetchedAt = [];
  async function list({ from = '0' }, _signal, filter) {
    if (filter) return { items: marked, older: undefined };
    fetchedAt.push(clock.now());
    const page = Number(from);
    return { items: pages[page], older: pages[page + 1] && String(page + 1) };
  }
  const tasks = {
    clock,
    unfinished: new Set(),
    ready: Promise.resolve(),
    ended: new AbortController().signal,
  };
  const conversations = new ConversationList({ list }, { myId: '8:me', tasks, sighted() {}, received() {} });
  conversations.backfill();
  await clock.advance();
  return { clock, conversations, fetchedAt };
}

const ids = (conversations) => conversations.map(({ id }) => id).join('');

test('pages are 200 ms apart, and until they come only a pinned conversation jumps the queue', async () => {
  const [favorite, pinned] = [summary('c', 20, { isFavorite: true }), summary('d', 10, { isPinned: true })];
  const pages = [[summary('a', 40)], [summary('b', 30)], [favorite, pinned]];
  const { clock, conversations, fetchedAt } = await listOf(pages, [favorite, pinned]);
  assert.deepEqual([ids(conversations.recents), ids(conversations.ordered)], ['da', 'dac']);
  for (const _ of [1, 2]) {
    conversations.range.loadOlder();
    await clock.advance(250);
  }
  assert.deepEqual([ids(conversations.recents), fetchedAt], ['dabc', [0, 200, 400]]);
});

test('a message that leaves the order as it is does not disturb the list', async () => {
  const { conversations } = await listOf([[summary('a', 40), summary('b', 30)]]);
  const seen = [];
  const stop = autorun(() => seen.push(ids(conversations.recents)));
  for (const [conversationId, id] of [
    ['a', 50],
    ['b', 60],
    ['b', 70],
  ])
    conversations.apply({ kind: 'message', conversationId, message: message(id) });
  stop();
  assert.deepEqual(seen, ['ab', 'ba']);
});
