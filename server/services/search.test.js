import assert from 'node:assert/strict';
import { test } from 'node:test';
import { befriend } from '../../test/support/api.js';
import { manualClock } from '../../test/support/server.js';
import { NEVER, sharedServer } from '../../test/support/widget-user.js';

const clock = manualClock();
const { cast } = await sharedServer({ 'token-lifetime': 30 * 86_400 }, clock.now);

async function found(user, query) {
  return (await user.search.messages(query, { size: 20 }, NEVER)).items.map(({ message }) => message.content);
}

test('messages are found by their words, whatever the case and accents, and wildcards are literal', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  await befriend(mira, otto);
  const queriesByText = {
    'Café on Hauptstraße': ['CAFE', 'hauptstrasse  cafe\u0301'],
    '50% off': ['%', '50%'],
    'a_b, sure!': ['_', '!'],
    'It’s in Łódź': ["it's lodz"],
    'ΟΔΟΣ 東京 ❤️': ['οδός', '東京', '❤'],
    'x &lt; y <b>bold</b>': ['<', 'x < y bold'],
  };
  for (const text of Object.keys(queriesByText)) await otto.send(mira.id, text);
  for (const [text, queries] of Object.entries(queriesByText))
    for (const query of queries) assert.deepEqual(await found(mira, query), [text], query);
  for (const query of ['', ' ', '\0', '&lt;', '<b>', 'cafe tea', 'c_fe'])
    assert.deepEqual(await found(mira, query), [], query);
});

test('a search follows edits and deletions, and skips a group’s own lines', async (t) => {
  const [mira] = await cast(t, 'Mira');
  const id = await mira.groups.create([], { topic: 'Pears' });
  await mira.messages.edit(id, await mira.send(id, 'pears'), 'plums');
  await mira.messages.remove(id, await mira.send(id, 'more pears'));
  assert.deepEqual([await found(mira, 'pears'), await found(mira, 'plums')], [[], ['plums']]);
});

test('hits come newest first across conversations, in pages, with the names of those', async (t) => {
  const [mira, otto] = await cast(t, 'Mira', 'Otto');
  const group = await mira.groups.create([], { topic: 'Orchard' });
  const sent = [];
  for (const pauseMs of [1000, 20 * 86_400_000, 3_600_000, 60_000]) {
    clock.advance(pauseMs);
    for (const id of [otto.id, group])
      sent.push([await mira.send(id, 'pears'), id, id === group ? 'Orchard' : 'Otto']);
  }
  const hits = [];
  for (let from, isFirst = true; isFirst || from; isFirst = false) {
    const { items, older } = await mira.search.messages('pear', { from, size: 3 }, NEVER);
    hits.push(...items.map((hit) => [hit.message.id, hit.conversationId, hit.conversationName]));
    from = older;
  }
  assert.deepEqual(
    hits,
    sent.toSorted((a, b) => b[0] - a[0] || (a[1] < b[1] ? 1 : -1)),
  );
});

test('conversations are found by a name or a topic, among one’s own', async (t) => {
  const [mira, rene, pia] = await cast(t, 'Mira', 'René', 'Pia');
  await rene.send(mira.id, 'hello');
  const id = await mira.groups.create([pia.id], {});
  await mira.groups.create([], { topic: '100% René' });
  await pia.groups.create([], { topic: 'René’s party' });
  const named = async (query) =>
    (await mira.search.conversations(query, NEVER)).map(({ name }) => name).toSorted();
  assert.deepEqual(
    [await named('RENE'), await named('%'), await named('pia')],
    [['100% René', 'René'], ['100% René'], ['Pia']],
  );
  await mira.groups.configure(id, 'topic', 'Seeds');
  assert.deepEqual([await named('seed'), await named('pia')], [['Seeds'], []]);
});
