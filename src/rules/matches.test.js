import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markedExcerpt, markMatches } from './matches.ts';
import { searchTerms } from './search.ts';

const shown = (stretches) => stretches.map(({ text, isMatch }) => (isMatch ? `[${text}]` : text)).join('');
const marked = (text, query) => shown(markMatches(text, searchTerms(query)));

test('matches are marked in the text as written, whatever its case and accents', () => {
  assert.equal(marked('Zoë Adler', ' ADL  zoe '), '[Zoë] [Adl]er');
  assert.equal(marked('Zoe\u0308 in der Straße 5', 'strasse zoë'), '[Zoe\u0308] in der [Straße] 5');
  assert.equal(marked('a.*b (c)', '.* ('), 'a[.*]b [(]c)');
  assert.equal(marked('注文は明日', '明日'), '注文は[明日]');
});

test('overlapping terms make one mark, and a mark never splits a character', () => {
  assert.equal(marked('bookkeeper', 'book okke'), '[bookke]eper');
  assert.equal(marked('go 👩🏽‍🚀!', '🚀'), 'go [👩🏽‍🚀]!');
});

test('marking loses and adds nothing', () => {
  const texts = fc.string({ unit: 'grapheme' });
  const property = fc.property(texts, texts, (text, query) => {
    const stretches = markMatches(text, searchTerms(query + text.slice(0, 2)));
    assert.equal(stretches.map((stretch) => stretch.text).join(''), text);
  });
  fc.assert(property, { seed: 4 });
});

test('an excerpt starts at a word shortly before the first match', () => {
  const excerpt = (text) => shown(markedExcerpt(text, ['fern']));
  assert.equal(excerpt('A small fern'), 'A small [fern]');
  assert.equal(excerpt(`${'word '.repeat(100)}about the small fern here`), '…the small [fern] here');
  assert.equal(excerpt(`${'あ'.repeat(50)}fern`), `…${'あ'.repeat(16)}[fern]`);
});
