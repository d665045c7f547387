import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findMembers, successorOf } from './roster.ts';

const members = [
  { id: '8:guest:1', name: 'Zoë Guest', role: 'user' },
  { id: '28:bot', name: 'Sprout', role: 'user' },
  { id: '8:ann', name: 'Ann Lee', role: 'admin' },
  { id: '8:zoe', name: 'Zoe Adler', role: 'user' },
];

test('the only admin is succeeded by the account of longest standing, never a guest or a bot', () => {
  assert.equal(successorOf(members, '8:ann').id, '8:zoe');
  assert.equal(successorOf(members, '8:zoe'), undefined);
  assert.equal(successorOf([...members, { id: '8:bo', name: 'Bo', role: 'admin' }], '8:ann'), undefined);
});

test('a search ignores case, accents and spacing, and puts the reader first', () => {
  const names = (query) => findMembers(members, query, '8:zoe').map(({ name }) => name);
  assert.deepEqual(names(' ZOE '), ['Zoe Adler', 'Zoë Guest']);
  assert.deepEqual(names('lee  ann'), ['Ann Lee']);
});
