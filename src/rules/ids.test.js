import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseBotId, parsePersonId } from './ids.ts';

test('a bot’s id is the same however its GUID is pasted', () => {
  fc.assert(
    fc.property(fc.uuid(), (guid) => {
      for (const form of [guid, ` ${guid.toUpperCase()}\n`, `{${guid}}`, `28:${guid}`]) {
        assert.equal(parseBotId(form), `28:${guid}`);
      }
      for (const form of [guid.slice(1), `8:${guid}`, `{${guid}`]) assert.equal(parseBotId(form), undefined);
    }),
    { seed: 1 },
  );
});

test('a person’s id is the name in lower case, with one prefix', () => {
  assert.deepEqual([' Mira ', '8:mira', 'live:Mira.H'].map(parsePersonId), [
    '8:mira',
    '8:mira',
    '8:live:mira.h',
  ]);
});

test('what cannot be a name, or is another kind of id, is refused', () => {
  for (const input of ['', 'two words', 'a/b', '..', '28:mira', '19:x@thread.skype', 'a'.repeat(129)]) {
    assert.equal(parsePersonId(input), undefined, input);
  }
});
