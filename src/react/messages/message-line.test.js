import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RECORDING_TYPE, UNSUPPORTED_TYPES } from '../../rules/message.ts';
import { messageLine } from './message-line.ts';

test('a message that is not text is named, and its content is not shown', () => {
  const line = (type, isDeleted) => messageLine({ type, content: '<b>Raw</b>', isDeleted });
  assert.equal(line('RichText'), 'Raw');
  assert.equal(line(RECORDING_TYPE), 'Call recording');
  assert.equal(line(RECORDING_TYPE, true), 'This message was deleted');
  for (const type of UNSUPPORTED_TYPES) assert.equal(line(type), 'This kind of message can’t be shown here');
});
