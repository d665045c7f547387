import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { editable } from './editable.ts';
import { escapeMarkup, typedText } from './markup.ts';
import { countCharacters, MAX_MESSAGE_CHARACTERS } from './message-length.ts';
import { quotedId, quoteOf, withQuotes } from './quote.ts';

const message = (content, fields) => ({
  id: 1893553450120,
  senderId: '8:otto',
  senderName: 'Otto',
  type: 'RichText',
  content,
  ...fields,
});
const replyTo = (original, text) => withQuotes([quoteOf(original, '19:a')], escapeMarkup(text));

test('a reply carries the quote, with a fallback for older clients', () => {
  assert.equal(
    replyTo(message('**Friday**?'), 'Yes'),
    '<quote author="otto" authorname="Otto" conversation="19:a" timestamp="1893553450" messageid="1893553450120">' +
      '<legacyquote>[1893553450] Otto: </legacyquote>Friday?<legacyquote>\n\n&lt;&lt;&lt; </legacyquote></quote>Yes',
  );
});

test('a reply to a reply quotes only its own words', () => {
  const { quotes } = editable(message(replyTo(message(replyTo(message('first'), 'second')), 'third')));
  assert.deepEqual(
    quotes.map(({ text }) => text),
    ['second'],
  );
});

test('a quote gives way, so that a reply may be as long as any message', () => {
  for (const length of [1900, 1998, 1999, 2000]) {
    const reply = message(replyTo(message('👩🏽‍🚀'.repeat(500)), 'a'.repeat(length)));
    assert.ok(countCharacters(typedText(reply)) <= MAX_MESSAGE_CHARACTERS);
    assert.equal(editable(reply).text.length, length);
  }
});

test('any reply, to any text by anyone, comes apart as it was put together', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('</quote>', '"', "'", '<quote>', '&'),
  );
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, text, (quoted, senderName, typed) => {
      const original = message(quoted, { type: 'Text', senderName });
      assert.deepEqual(editable(message(replyTo(original, typed))), {
        text: typed,
        quotes: [quoteOf(original, '19:a')],
        mentioned: [],
      });
    }),
    { seed: 44, numRuns: 500 },
  );
});

test('a quote leads to its message’s id, else its second, else nowhere', () => {
  const quotes = [{ messageid: '5120', timestamp: '5' }, { messageid: 'x', timestamp: '5' }, {}];
  assert.deepEqual(quotes.map(quotedId), [5120, 5000, undefined]);
});

test('another client’s formatting and links survive an edit', () => {
  const content =
    'Edited previous message: <b raw_pre="*" raw_post="*">See</b> <a href="https://a.b/">this</a><e_m/>';
  assert.equal(editable(message(content)).text, '**See** [this](https://a.b/)');
});
