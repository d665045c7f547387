import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MAX_CARD_PARTS, safeAdaptiveCard } from './adaptive-card.ts';
import { buttonOf } from './card-action.ts';
import { cardOf } from './card-kinds.ts';
import { formatCard, parseCard } from './card.ts';

const SCRIPT = 'javascript:alert(1)';

test('each kind of action has its deed, in any letter case', () => {
  for (const [action, deed] of [
    [
      { type: 'imBack', title: 'Friday', value: 'fri' },
      { kind: 'say', text: 'fri' },
    ],
    [
      { type: ' IMBACK ', title: 'Friday' },
      { kind: 'say', text: 'Friday' },
    ],
    [
      { type: 'postBack', value: 'fri' },
      { kind: 'post', text: 'fri' },
    ],
    [
      { type: 'postBack', value: { day: 5 } },
      { kind: 'post', value: { day: 5 } },
    ],
    [
      { type: 'messageBack', title: 'a', text: 'b', displayText: 'c', value: 1 },
      { kind: 'post', text: 'b', displayText: 'c', value: 1 },
    ],
    [
      { type: 'signin', value: 'https://example.com/in' },
      { kind: 'open', href: 'https://example.com/in' },
    ],
    [
      { type: 'call', value: 'tel:+44 20 7946 0000' },
      { kind: 'call', target: { type: 'phone', id: '4:+442079460000' } },
    ],
    [
      { type: 'call', value: 'skype:ann?call' },
      { kind: 'call', target: { type: 'person', id: '8:ann' } },
    ],
    [{ type: 'call', value: '+442079460000' }, { kind: 'unsupported' }],
    [
      { type: 'payment', fallback: { uri: 'https://example.com/pay' } },
      { kind: 'open', href: 'https://example.com/pay' },
    ],
    [{ type: 'payment', title: 'Pay' }, { kind: 'unsupported' }],
    [{ type: 'openUrl', value: SCRIPT }, { kind: 'unsupported' }],
    [{ type: 'openUrl', value: 'data:text/html,hi' }, { kind: 'unsupported' }],
    [{ type: 'imBack' }, undefined],
  ])
    assert.deepEqual(buttonOf(action)?.deed, deed, JSON.stringify(action));
});

const card = (fields) => ({ type: 'AdaptiveCard', version: '1.5', ...fields });

test('an adaptive card keeps only web and image addresses, and its data as it was', () => {
  const { body, actions } = safeAdaptiveCard(
    card({
      body: [
        { type: 'Image', url: SCRIPT },
        { type: 'Image', url: 'data:image/png;base64,AA' },
      ],
      actions: [
        { type: 'Action.OpenUrl', url: 'data:image/svg+xml,<svg/>' },
        { type: 'Action.Submit', data: { url: 'mine', mode: 'x' } },
      ],
    }),
  );
  assert.deepEqual(
    [...body, actions[0]].map(({ url }) => url),
    [undefined, 'data:image/png;base64,AA', undefined],
  );
  assert.deepEqual(actions[1].data, { url: 'mine', mode: 'x' });
});

test('an adaptive card that is later, too large or none at all is refused', () => {
  const body = Array.from({ length: MAX_CARD_PARTS }, () => ({ type: 'TextBlock', text: 'a' }));
  for (const content of [
    card({ version: '1.6' }),
    card({ version: '1.10' }),
    card({ body }),
    {},
    null,
    'card',
  ])
    assert.equal(safeAdaptiveCard(content), undefined);
  assert.equal(safeAdaptiveCard(card({ version: 1 })).version, '1.0');
});

test('any JSON comes through the wrapper whole, and reading it as a card never throws', () => {
  const key = fc.constantFrom('title', 'images', 'buttons', 'tap', 'items', 'facts', 'text', 'type');
  const content = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue({ stringUnit: 'grapheme' })));
  fc.assert(
    fc.property(content, fc.constantFrom('hero', 'receipt', 'other'), (given, kind) => {
      const attachments = [{ contentType: `application/vnd.microsoft.card.${kind}`, content: given }];
      const { payload, fallback } = parseCard(formatCard({ fallback: '<a> & b', payload: { attachments } }));
      assert.deepEqual([fallback, JSON.stringify(payload)], ['<a> & b', JSON.stringify({ attachments })]);
      assert.equal(cardOf(payload.attachments[0])?.kind ?? kind, kind);
    }),
    { seed: 6, numRuns: 200 },
  );
});
