import fc from 'fast-check';
import { expect, test } from './message-fixtures.js';

const TAGS =
  'a bdi blockquote br button code del div em hr li ol pre span strong table tbody td th thead tr u ul';
const ATTRIBUTES = 'class href part rel style tabindex target title type value';

const PIECES = [
  ...[
    'script',
    'style',
    'svg',
    'iframe',
    'form',
    'input',
    'object',
    'b',
    'font',
    'table',
    'quote',
    'at',
  ].flatMap((tag) => [`<${tag} id="x" class="panel" style="top:0" onclick="alert(1)">`, `</${tag}>`]),
  ...['javascript:alert(1)', ' JaVa\tScript:alert(1)', 'data:text/html,x', 'https://example.com/'].flatMap(
    (url) => [`<a href="${url}">`, `<img src="${url}" onerror="alert(1)">`, `[x](${url})`, `![x](${url})`],
  ),
  '<quote authorname="&lt;img src=x&gt;" messageid="1">',
  ...[
    '&lt;script&gt;',
    '<!--',
    '<',
    '>',
    '"',
    '**',
    '`',
    '\n',
    '\n- ',
    '\n|a|\n|:-:|\n|b|\n',
    '\uFFFC0\uFFFC',
  ],
];

test('nothing outside the allowlist reaches the page, even from a server that let it through', async ({
  friends,
}) => {
  const { ann, otto, open } = friends;
  const message = fc.record({
    messagetype: fc.constantFrom('RichText', 'RichText/Html', 'Text'),
    content: fc
      .array(fc.constantFrom(...PIECES), { minLength: 3, maxLength: 14 })
      .map((pieces) => pieces.join('')),
  });
  const samples = fc.sample(message, { seed: 45, numRuns: 120 });
  samples.push({ messagetype: 'RichText/Html', content: '<u>last</u>' });
  await otto.send(ann.id, 'model');
  await ann.send(otto.id, 'read');
  const chat = await open(ann, otto, 'style="height:30000px"');
  await expect(chat.texts).toHaveCount(2);
  await chat.page.route('**/messages?*', async (route) => {
    const json = await (await route.fetch()).json();
    const model = json.messages.at(-1);
    const forged = samples.map((sample, at) => ({ ...model, ...sample, id: String(model.id - 500 + at) }));
    await route.fulfill({ json: { ...json, messages: [...json.messages, ...forged.toReversed()] } });
  });
  await chat.page.reload();
  await expect(chat.texts).toHaveCount(samples.length + 2);
  await expect(chat.texts.locator('u')).toHaveText('last');
  await expect(chat.part('quote').first()).toBeAttached();

  const found = await chat.texts.locator('*').evaluateAll((nodes) => ({
    tags: nodes.map((node) => node.localName),
    attributes: nodes.flatMap((node) => node.getAttributeNames()),
    classes: nodes.flatMap((node) => [...node.classList]),
    styles: nodes.flatMap((node) => [...node.style]),
    schemes: nodes.flatMap((node) => node.protocol ?? []),
  }));
  const beyond = (values, allowed) =>
    [...new Set(values)].filter((value) => !allowed.split(' ').includes(value));
  expect(found.tags.length).toBeGreaterThan(200);
  expect([
    ...beyond(found.tags, TAGS),
    ...beyond(found.attributes, ATTRIBUTES),
    ...beyond(found.classes, 'p heading mention quote quote-author one-line'),
    ...beyond(found.styles, 'text-align'),
    ...beyond(found.schemes, 'https:'),
  ]).toEqual([]);
});
