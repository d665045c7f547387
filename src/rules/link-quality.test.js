import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isPoor, SAMPLES_KEPT } from './link-quality.ts';

const GOOD = { lost: 0, remoteLoss: 0, roundTripMs: 40, remoteLevel: 0, ownLevel: 0 };
const samples = (change) =>
  Array.from({ length: SAMPLES_KEPT }, (_, index) => ({ ...GOOD, received: index * 20, ...change(index) }));

test('lasting loss in either direction, or a lasting delay, is a poor connection', () => {
  assert.ok(isPoor(samples((index) => ({ lost: index * 4 }))));
  assert.ok(isPoor(samples(() => ({ remoteLoss: 0.2 }))));
  assert.ok(isPoor(samples(() => ({ roundTripMs: 900 }))));
});

test('one slow moment, or loss that is over, is not', () => {
  assert.ok(!isPoor(samples((index) => ({ roundTripMs: index === 5 ? 2000 : 40 }))));
  assert.ok(!isPoor(samples(() => ({ lost: 500 }))));
});
