import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { tabFamily } from '../../test/support/node-tabs.js';
import { chimeFor } from './chime.ts';

function setUp(tabsThatCanPlay = [true, true, true]) {
  const clock = handClock();
  const family = tabFamily(clock);
  const conversation = { readUpTo: 0, summary: { alertsOff: false } };
  const sounds = [];
  function arrive(id) {
    for (const [tab, canPlay] of tabsThatCanPlay.entries()) {
      const speaker = { canPlay: () => canPlay, chime: () => sounds.push(`tab ${tab} for ${id}`) };
      void chimeFor(conversation, { id }, { clock, speaker, tabs: family() });
    }
  }
  return { clock, conversation, arrive, heard: () => clock.advance(10_000).then(() => sounds) };
}

test('three tabs make one sound for a burst, and another for a later message', async () => {
  const { arrive, heard } = setUp();
  for (const id of [5000, 6000, 6001]) arrive(id);
  assert.deepEqual(await heard(), ['tab 0 for 5000', 'tab 0 for 6001']);
});

test('a tab that may not play leaves the sound to one that may', async () => {
  const { arrive, heard } = setUp([false, true, true]);
  arrive(5000);
  assert.deepEqual(await heard(), ['tab 1 for 5000']);
});

test('a message that is read as it arrives makes no sound', async () => {
  const { clock, conversation, arrive, heard } = setUp();
  arrive(5000);
  await clock.advance(749);
  conversation.readUpTo = 5000;
  assert.deepEqual(await heard(), []);
});

test('a muted conversation makes no sound', async () => {
  const { conversation, arrive, heard } = setUp();
  conversation.summary.alertsOff = true;
  arrive(5000);
  assert.deepEqual(await heard(), []);
});
