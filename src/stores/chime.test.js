import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handClock } from '../../test/support/node-clock.js';
import { tabFamily } from '../../test/support/node-tabs.js';
import { chimeFor } from './chime.ts';

async function soundsFor(messageIds, tabsThatCanPlay) {
  const family = tabFamily(handClock());
  const sounds = [];
  for (const id of messageIds) {
    for (const [tab, canPlay] of tabsThatCanPlay.entries()) {
      const speaker = { canPlay: () => canPlay, chime: () => sounds.push(`tab ${tab} for ${id}`) };
      await chimeFor(id, { speaker, tabs: family() });
    }
  }
  return sounds;
}

test('three tabs make one sound for a burst, and another for a later message', async () => {
  assert.deepEqual(await soundsFor([5000, 6000, 6001], [true, true, true]), [
    'tab 0 for 5000',
    'tab 0 for 6001',
  ]);
});

test('a tab that may not play leaves the sound to one that may', async () => {
  assert.deepEqual(await soundsFor([5000], [false, true, true]), ['tab 1 for 5000']);
});
