import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { editable } from './editable.ts';
import { escapeMarkup, parseMarkup, typedText } from './markup.ts';
import { mentionText, suggestMentions, unfinishedMention, writeMentions } from './mentions.ts';

const PEOPLE = [
  { id: '8:otto', name: 'Otto Vane' },
  { id: '8:z.adler-2', name: 'Zoë Adler (Sales)' },
  { id: '8:ann1', name: 'Ann Lee' },
  { id: '8:ann2', name: 'Ann Lee' },
  { id: '8:example.com', name: '田中' },
  { id: '*', name: 'alle' },
];
const mentioned = (content) => parseMarkup(content).flatMap((node) => node.attributes?.id ?? []);

for (const [text, expected] of [
  ['@otto', ['8:otto']],
  ['Well, @OTTO: yes? (@otto), @otto... _@otto_ @otto’s', Array(5).fill('8:otto')],
  ['@(otto  vane)!@z.adler-2,@(Zoë Adler (Sales))', ['8:otto', '8:z.adler-2', '8:z.adler-2']],
  ['@Zoe\u0308 こんにちは@田中', ['8:z.adler-2', '8:example.com']],
  ['@(alle) @(all) @all', ['*', '*', '*']],
  ['@ann @(Ann Lee) @ann2', ['8:ann2']],
  ['@ottoman @nobody @ otto @()', []],
  ['mira@example.com josé.@otto @otto@example.com', []],
  ['https://example.com/@otto example.com/?u=@(Otto) www.a.b#@otto', []],
  ['`@otto` ``a ` @otto`` @ann1 `', ['8:ann1']],
  ['```\n@otto\n```\n@ann1\n~~~\n@otto\n~~~\n@ann2\n```\n@otto', ['8:ann1', '8:ann2']],
]) {
  test(`${JSON.stringify(text)} mentions ${expected.join(', ') || 'nobody'}`, () =>
    assert.deepEqual(mentioned(writeMentions(text, PEOPLE)), expected));
}

test('a mention holds the person’s name, and the punctuation after it stays', () => {
  assert.equal(writeMentions('<@otto.>', PEOPLE), '&lt;<at id="8:otto">Otto Vane</at>.&gt;');
});

test('full names do not take a message over the limit', () => {
  assert.match(writeMentions(`${'a'.repeat(1994)} @otto`, PEOPLE), /a <at id="8:otto">otto<\/at>$/);
});

const awkward = fc.constantFrom(
  ...'@()`<>&"\\ \n'.split(''),
  '@otto',
  '@(Otto Vane)',
  '@(all)',
  '</at>',
  'a.com/',
  '&amp;',
);
const typing = fc
  .array(fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 3 })))
  .map((p) => p.join(''));

test('any typed text comes back, with nothing changed but its mentions', () => {
  const withoutMentions = (text) => text.replace(/[@()]|otto( vane)?|alle?/gi, '');
  fc.assert(
    fc.property(typing, (text) => {
      assert.equal(writeMentions(text, []), escapeMarkup(text));
      const content = writeMentions(text, PEOPLE);
      assert.equal(withoutMentions(typedText({ type: 'RichText', content })), withoutMentions(text));
      const again = editable({ type: 'RichText', content });
      assert.equal(writeMentions(again.text, again.mentioned, PEOPLE), content);
    }),
    { seed: 41, numRuns: 1000 },
  );
});

test('whatever people call themselves, the one who is chosen is the one mentioned', () => {
  const name = fc.oneof(typing, fc.constantFrom('all', 'user0', 'user1', 'Ann', 'ann'));
  fc.assert(
    fc.property(fc.array(name, { maxLength: 4 }), (names) => {
      const people = [...names.map((n, at) => ({ id: `8:user${at}`, name: n })), { id: '*', name: 'all' }];
      for (const person of people)
        assert.deepEqual(mentioned(writeMentions(`${mentionText(person, people)}s`, people)), [person.id]);
    }),
    { seed: 42, numRuns: 500 },
  );
});

test('suggestions follow what is typed after an @, and not in code or addresses', () => {
  const offered = (text) => {
    const typed = unfinishedMention(text, text.length);
    return typed ? suggestMentions(typed.query, PEOPLE).map(({ id }) => id) : [];
  };
  assert.deepEqual(['hi @va', '@(zoe a', '@otto v'].map(offered), [['8:otto'], ['8:z.adler-2'], ['8:otto']]);
  assert.equal(offered('@').length, PEOPLE.length);
  for (const text of ['me@ot', '@otto ', '@ ', '@(Otto Vane)', 'a.com/?x=@ot', '```\n@ot'])
    assert.deepEqual(offered(text), [], text);
});
