import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areGrouped, startsDay } from './grouping.ts';

const at = (hour, minute, senderId = 'otto') => ({
  senderId,
  time: new Date(2030, 0, 2, hour, minute).getTime(),
});

test('one sender’s messages stand together for five minutes', () => {
  assert.deepEqual(
    [at(9, 5), at(9, 6), at(9, 1, 'pia')].map((later) => areGrouped(at(9, 0), later)),
    [true, false, false],
  );
});

test('midnight starts a day and ends a group', () => {
  assert.deepEqual([startsDay(at(23, 59), at(24, 0)), areGrouped(at(23, 59), at(24, 0))], [true, false]);
  assert.equal(startsDay(at(0, 0), at(23, 59)), false);
});
