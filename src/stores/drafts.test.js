import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryStorage } from '../../test/support/node-platform.js';
import { Drafts } from './drafts.ts';

const ID = '8:otto';

function drafts(prefill, typed) {
  const made = new Drafts(memoryStorage()(), memoryStorage()());
  if (prefill) made.prefill(ID, prefill);
  if (typed !== undefined) made.set(ID, typed);
  return made;
}

test('signing in keeps what was typed on either side, and no prefill comes twice', () => {
  // The account's last prefill and typing, the guest's typing, and the draft afterwards.
  for (const [prefill, typed, guestTyped, expected] of [
    [undefined, undefined, undefined, 'New:'],
    ['Old:', undefined, undefined, 'New:'],
    ['Old:', undefined, 'New: help', 'New: help'],
    ['Old:', 'mine', undefined, 'mine'],
    ['Old:', '', '', ''],
    ['New:', 'mine', 'more', 'mine\nmore'],
  ]) {
    const [account, guest] = [drafts(prefill, typed), drafts('New:', guestTyped)];
    account.takeOver(guest);
    account.prefill(ID, 'New:');
    assert.deepEqual([account.get(ID), guest.get(ID)], [expected, '']);
  }
});
