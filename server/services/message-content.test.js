import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { escapeMarkup, typedText } from '../../src/rules/markup.ts';
import { MAX_MESSAGE_BYTES } from '../../src/rules/message-length.ts';
import { befriend } from '../../test/support/api.js';
import { startServer } from '../../test/support/server.js';

const server = await startServer();
after(() => server.dispose());
const [mira, otto] = [await server.addUser('Mira'), await server.addUser('Otto')];
await befriend(mira, otto);
const MESSAGES = `/v1/users/ME/conversations/${otto.id}/messages`;

async function stored(content, messagetype = 'RichText') {
  await mira.send(otto.id, content, { messagetype });
  return (await otto.history(mira.id)).at(-1).content;
}

test('typed text arrives as it was typed, in either type', async () => {
  const typed = [
    '23. Mai passt',
    'https://example.com/_old_/a_b_c?x=*y*z',
    'if a <b && c> d then &amp;',
    '(see [fees](https://example.com/f)) and (https://example.com/Pear_(fruit)).',
    'one\n*two*\n  three\n_four_',
    'ההזמנה AB-42 מוכנה!',
    '東京 "quoted" it\'s',
  ];
  for (const text of typed) {
    assert.equal(await stored(text, 'Text'), text);
    assert.equal(await stored(escapeMarkup(text)), escapeMarkup(text));
    const besideMarkup = await stored(`${escapeMarkup(text)}<b>!</b>`);
    assert.equal(typedText({ type: 'RichText', content: besideMarkup }), `${text}!`);
  }
});

test('the limit is 2,000 characters as a person counts them, on sends and edits', async () => {
  const id = await mira.send(otto.id, 'to edit');
  const longest = `${'a'.repeat(1999)}👩🏽‍🚀`;
  const cases = [
    [longest, true],
    [`${longest}a`, false],
    [escapeMarkup('<'.repeat(2000)), true],
    [`<b>${'a'.repeat(2000)}</b>`, true],
    [`<b>${'a'.repeat(2001)}</b>`, false],
  ];
  for (const [content, fits] of cases) {
    const body = { messagetype: 'RichText', content };
    assert.equal((await mira.request('POST', MESSAGES, body)).status, fits ? 201 : 400);
    assert.equal((await mira.request('PUT', `${MESSAGES}/${id}`, body)).status, fits ? 200 : 400);
  }
});

test('a byte cap covers what counts as few characters', async () => {
  const content = `a${'\u0301'.repeat(MAX_MESSAGE_BYTES / 2)}`;
  assert.equal((await mira.request('POST', MESSAGES, { messagetype: 'Text', content })).status, 413);
});

test('the protocol’s own markup is kept', async () => {
  const markup = [
    '<b raw_pre="*" raw_post="*">bold</b> <pre raw_pre="{code}" raw_post="{code}">x</pre>',
    '<a href="https://example.com/?a=1&amp;b=2">link</a> <font color="#336699">blue</font>',
    '<at id="8:otto">Otto</at> <ss type="wink">;)</ss>',
    '<quote author="otto" authorname="Otto" timestamp="1"><legacyquote>[1]</legacyquote>said</quote>reply',
  ];
  for (const content of markup) assert.equal(await stored(content), content);
});

test('anything that could run or restyle is removed', async () => {
  const cases = [
    ['a<script>alert(1)</script>', 'a'],
    ['<b onclick="x()" style="position:fixed">a</b>', '<b>a</b>'],
    ['<a href="javascript:x()">a</a><a href="jav&#x09;ascript:x()">b</a>', '<a>a</a><a>b</a>'],
    ['a<img src="data:image/svg+xml,x" onerror="x()">', 'a<img />'],
    ['<svg><iframe src="https://example.com"></iframe></svg><style>*{}</style>a', 'a'],
  ];
  for (const [content, clean] of cases) {
    for (const type of ['RichText', 'RichText/Html']) assert.equal(await stored(content, type), clean);
  }
});

test('an image alone is a message, and markup that leaves nothing is not', async () => {
  const image = '<img src="https://example.com/a.png" />';
  assert.equal(await stored(image, 'RichText/Html'), image);
  const body = { messagetype: 'RichText', content: '<script>x()</script><b> </b>' };
  assert.equal((await mira.request('POST', MESSAGES, body)).status, 400);
});

test('markup that outgrows the byte limit once it is sanitised is refused', async () => {
  const content = `a${'<hr>'.repeat(16_000)}`;
  assert.equal((await mira.request('POST', MESSAGES, { messagetype: 'RichText', content })).status, 413);
});
