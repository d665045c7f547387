import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { escapeMarkup, typedText } from './markup.ts';
import { applyMasks } from './masks.ts';
import { flattenToLine } from './plain-line.ts';
import { richText } from './rich-text.ts';

test('each match becomes as many #, even where patterns overlap', () => {
  assert.equal(
    applyMasks('1234-abc, 5678 🔑', [/\d{4}/g, /\d{4}-[a-z]+/g, /🔑/gu, /x*/g]),
    '########, #### #',
  );
});

test('masked text is not read as a heading', () => {
  for (const text of ['#### #### #### ####', '### is the code', '## ## ##\nthanks'])
    assert.equal(flattenToLine(richText({ type: 'RichText', content: text })), text.replace('\n', ' '));
});

test('any text comes back with its matches masked and the rest untouched', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('12', '<', '&amp;', '\n'));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join('');
      const content = escapeMarkup(applyMasks(text, [/\d/g, /[<;]/g]));
      assert.equal(typedText({ type: 'RichText', content }), text.replace(/[\d<;]/g, '#'));
    }),
    { seed: 43, numRuns: 500 },
  );
});
