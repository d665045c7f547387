import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { escapeMarkup } from './markup.ts';
import { flattenToLine } from './plain-line.ts';
import { richText } from './rich-text.ts';
import { steadyMarkdown } from './steady-markdown.ts';

const shown = (text) => flattenToLine(richText({ type: 'RichText', content: escapeMarkup(text) }));

test('what is still open is closed, and what is only begun is held back', () => {
  for (const [start, steady] of [
    ['Water **twice a', 'Water **twice a**'],
    ['Water **', 'Water '],
    ['Water **twice ', 'Water **twice**'],
    ['Run `npm * x', 'Run `npm * x`'],
    ['See [the guide](https://exa', 'See the guide'],
    ['Steps\n-', 'Steps'],
    ['```js\nlet a = b * c; // **', '```js\nlet a = b * c; // **'],
    ['2 * 3 and snake_case', '2 * 3 and snake_case'],
  ])
    assert.equal(steadyMarkdown(start), steady);
});

test('at every point of a reply, the words shown are the start of the final ones', () => {
  const piece = fc.constantFrom(
    'plain',
    '**bold words**',
    '_leaning_',
    '`a * b`',
    '~~gone~~',
    '[a link](https://example.com/a_b)',
    '\n\n- item',
    '\n\n## Title\n\n',
    '\n\n```\ncode\n```\n\n',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const whole = pieces.join(' ').replaceAll('\n ', '\n');
      for (let end = 0; end <= whole.length; end++) {
        const soFar = shown(steadyMarkdown(whole.slice(0, end)));
        assert.ok(shown(whole).startsWith(soFar), JSON.stringify([whole.slice(0, end), soFar]));
      }
    }),
    { seed: 6, numRuns: 60 },
  );
});
