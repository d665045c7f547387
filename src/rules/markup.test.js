import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { escapeMarkup, MAX_MARKUP_DEPTH, parseMarkup, typedText } from './markup.ts';

const text = (content) => typedText({ type: 'RichText', content });

test('any typed text comes back exactly', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('<b>', '&amp;', '&#60;', '</', '&', '\r\n'),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => text(escapeMarkup(pieces.join(''))) === pieces.join('')),
    { seed: 2, numRuns: 500 },
  );
});

test('other clients’ markup reads as what their users typed', () => {
  assert.equal(text('<b raw_pre="*" raw_post="*">Hi</b> <ss type="wink">;)</ss><e_m ts="1"/>'), '*Hi* ;)');
  assert.equal(text('<quote><legacyquote>[9:00]</legacyquote>was</quote>now'), 'was\nnow');
  assert.equal(
    text('&quot;&apos;&#233;&#xE9; &#x110000; &unknown; a < b</i>'),
    `"'éé &#x110000; &unknown; a < b`,
  );
});

test('nesting past the limit keeps its text', () => {
  const content = `${'<b>'.repeat(10_000)}deep`;
  const depth = ([node]) => (typeof node === 'string' ? 0 : 1 + depth(node.children));
  assert.deepEqual([depth(parseMarkup(content)), text(content)], [MAX_MARKUP_DEPTH, 'deep']);
});
