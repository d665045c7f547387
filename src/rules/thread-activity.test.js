import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { formatActivity, parseActivity } from './thread-activity.ts';

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom('</value>', '<target>', '</initiator>', '&amp;', '<', '&', ' ', 'a') }),
);
const change = fc.oneof(
  fc.record({ name: fc.constantFrom('AddMember', 'DeleteMember'), targets: fc.array(text) }),
  fc.record({ name: fc.constant('RoleUpdate'), target: text, role: fc.constantFrom('admin', 'user') }),
  fc.record({ name: fc.constantFrom('TopicUpdate', 'PictureUpdate'), value: text }),
  fc.record({
    name: fc.constantFrom('JoiningEnabledUpdate', 'HistoryDisclosedUpdate', 'ModeratedThreadUpdate'),
    isOn: fc.boolean(),
  }),
);

test('any activity reads back as it was written, whatever markup its text holds', () => {
  const roundTrip = fc.property(change, text, (fields, initiator) => {
    const activity = { ...fields, initiator };
    assert.deepEqual(parseActivity(formatActivity(activity, 1)), activity);
  });
  fc.assert(roundTrip, { seed: 4, numRuns: 500 });
});

test('roles and switches are read in any letter case', () => {
  const read = (name, tag, fields) =>
    parseActivity({ type: `ThreadActivity/${name}`, content: `<${tag}>${fields}</${tag}>` });
  assert.equal(
    read('RoleUpdate', 'roleupdate', '<target><id>8:a</id><role>Admin</role></target>').role,
    'admin',
  );
  assert.equal(read('JoiningEnabledUpdate', 'joiningenabledupdate', '<value>True</value>').isOn, true);
});

test('an unknown kind, or content of another kind, is no activity', () => {
  assert.equal(parseActivity({ type: 'ThreadActivity/Party', content: '<party></party>' }), undefined);
  assert.equal(parseActivity({ type: 'ThreadActivity/AddMember', content: '<topicupdate/>' }), undefined);
});
