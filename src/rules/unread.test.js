import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countUnread, MAX_UNREAD_COUNT } from './unread.ts';

const from = (senderId, id, fields) => ({ id, senderId, type: 'RichText', isDeleted: false, ...fields });
const tally = { count: 3, lastMessageId: 10 };

test('messages after the server’s tally add to it, unless they are mine or deleted', () => {
  const messages = [
    from('otto', 10),
    from('otto', 11),
    from('me', 12),
    from('otto', 13, { isDeleted: true }),
  ];
  assert.equal(countUnread(tally, messages, 'me', 0), 4);
});

test('reading past the tally leaves only what came later', () => {
  assert.equal(countUnread(tally, [from('otto', 10), from('otto', 11), from('otto', 12)], 'me', 11), 1);
});

test('counting stops at the limit', () => {
  assert.equal(
    countUnread({ ...tally, count: MAX_UNREAD_COUNT }, [from('otto', 11)], 'me', 0),
    MAX_UNREAD_COUNT,
  );
});
