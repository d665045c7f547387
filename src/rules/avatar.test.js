import assert from 'node:assert/strict';
import { test } from 'node:test';
import { initials } from './avatar.ts';

test('initials are the first letters of the first and last words', () => {
  const names = ['mira van holt', 'E\u0301mile O’Neil', 'Guest 4821', '(Pia)', '山田', '🙂'];
  assert.deepEqual(names.map(initials), ['MH', 'ÉO', 'G', 'P', '山', '']);
});
