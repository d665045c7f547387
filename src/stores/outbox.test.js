import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createShelf, webStore } from '../platform/shelf.ts';
import { seededRandom } from '../../test/support/node-clock.js';
import { memoryStorage } from '../../test/support/node-platform.js';
import { Outbox } from './outbox.ts';

function setUp(shelf = memoryStorage()()) {
  const clock = { time: 1000, now: () => clock.time, random: seededRandom(1) };
  return { clock, open: (section = 'user') => new Outbox(shelf.section(section), clock) };
}

const texts = (outbox) => outbox.items.map(({ content }) => content);

test('the order of writing survives one millisecond, a clock set back and a reload', () => {
  const { clock, open } = setUp();
  const outbox = open();
  outbox.add('8:otto', 'one');
  outbox.add('8:otto', 'two');
  clock.time = 5;
  outbox.add('8:otto', 'three');
  outbox.put({ ...outbox.items[0], refusal: 'No' });
  assert.deepEqual(texts(outbox), ['one', 'two', 'three']);
  assert.deepEqual(open().items, outbox.items);
});

test('tabs keep each other’s items, and pick them up on a reload', () => {
  const { clock, open } = setUp();
  const [left, right] = [open(), open()];
  for (const [outbox, text] of [
    [left, 'one'],
    [right, 'two'],
    [left, 'three'],
  ]) {
    clock.time += 10;
    outbox.add('8:otto', text);
  }
  left.remove(left.items[0].clientId);
  right.reload();
  assert.deepEqual(texts(right), ['two', 'three']);
});

test('what was written during sign-in goes last, once, even if the clock was set back', () => {
  const { clock, open } = setUp();
  open().add('8:otto', 'one');
  clock.time = 5;
  const early = open('early');
  early.add('8:otto', 'two');
  const earlyInOtherTab = open('early');
  open().takeOver(early);
  open().add('8:otto', 'three');
  open().takeOver(earlyInOtherTab);
  assert.deepEqual([texts(open()), texts(open('early'))], [['one', 'two', 'three'], []]);
});

test('with storage blocked it works from memory', () => {
  const blocked = webStore(() => assert.fail('Blocked'));
  const { open } = setUp(createShelf({ ...blocked, watch: () => () => undefined }));
  const outbox = open();
  outbox.add('8:otto', 'one');
  outbox.add('8:otto', 'two');
  outbox.remove(outbox.items[0].clientId);
  outbox.reload();
  assert.deepEqual(texts(outbox), ['two']);
});
