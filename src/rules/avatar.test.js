import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AVATAR_COLOURS, avatarColour, initials } from './avatar.ts';

const check = (cases) => assert.deepEqual(Object.keys(cases).map(initials), Object.values(cases));

test('initials are the first letters of the first and last words', () => {
  check({
    'mira van holt': 'MH',
    'E\u0301mile O’Neil': 'ÉO',
    'Guest 1234': 'G',
    '(Pia)': 'P',
    '🌿 Pia Roos': 'PR',
    'анна петрова': 'АП',
    'ﬁona ßmith': 'FS',
  });
});

test('a wide character stands alone, and Arabic letters do not join', () => {
  check({ '山田 太郎': '山', '김 민수': '김', 'محمد حسن': 'م\u200Cح' });
});

test('a name with no letters gives its first character, whole', () => {
  check({ ' 👩🏽‍🚀🚀': '👩🏽‍🚀', '#42': '#', '': '' });
});

test('similar ids spread over all 15 colours', () => {
  const colours = new Set(Array.from({ length: 200 }, (_, index) => avatarColour(`8:user${index}`)));
  assert.equal(AVATAR_COLOURS, 15);
  assert.deepEqual(colours, new Set(Array(AVATAR_COLOURS).keys()));
});
