import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NOTICE_TYPE } from '../rules/message.ts';
import { storedRows } from './rows.ts';

const message = (id, fields) => ({ id, senderId: '8:me', type: 'RichText', content: `${id}`, ...fields });
const chatOf = (...messages) => ({ messages, rowKeys: new Map() });
const contents = (chat, now = 0) => storedRows(chat, '8:me', now).map(({ body }) => body.content);

test('rows stay the same objects when messages are added at either end', () => {
  const chat = chatOf(message(2), message(3));
  const before = storedRows(chat, '8:me', 0);
  chat.messages = [message(1), ...chat.messages, message(4)];
  const after = storedRows(chat, '8:me', 0);
  assert.deepEqual(contents(chat), ['1', '2', '3', '4']);
  assert.ok(after[1] === before[0] && after[2] === before[1]);
});

test('an edit replaces its row, and a notice that lapses loses its own', () => {
  const chat = chatOf(message(1), message(2, { type: NOTICE_TYPE, expiresAt: 10 }), message(3));
  assert.deepEqual(contents(chat), ['1', '2', '3']);
  chat.messages = chat.messages.with(0, message(1, { content: 'edited' }));
  assert.deepEqual(contents(chat), ['edited', '2', '3']);
  assert.deepEqual(contents(chat, 10), ['edited', '3']);
});

test('a stored message that turns out to have been sent from here takes the key of its unsent row', () => {
  const chat = chatOf(message(1));
  assert.equal(storedRows(chat, '8:me', 0)[0].key, '1');
  chat.rowKeys.set(1, 'client id');
  assert.equal(storedRows(chat, '8:me', 0)[0].key, 'client id');
});
