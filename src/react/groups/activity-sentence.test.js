import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatActivity } from '../../rules/thread-activity.ts';
import { activitySentence } from './activity-sentence.ts';

const names = { a: 'Ann', b: 'Bo', c: 'Cy', d: 'Di', e: 'Ed', f: 'Flo', g: 'Gus' };
const add = (targets) => ({ name: 'AddMember', targets: targets.split('') });
const remove = (targets) => ({ name: 'DeleteMember', targets: targets.split('') });
const role = (target, to) => ({ name: 'RoleUpdate', target, role: to });

/** Ann's change, as Ann and as Bo read it. */
const LINES = [
  [add('abc'), 'You created the group with Bo and Cy', 'Ann created the group with you and Cy'],
  [add('a'), 'You joined', 'Ann joined'],
  [add('b'), 'You added Bo', 'Ann added you'],
  [add('cdb'), 'You added Cy, Di and Bo', 'Ann added you, Cy and Di'],
  [add('cdefgb'), 'You added Cy, Di, Ed, Flo and 2 others', 'Ann added you, Cy, Di, Ed and 2 others'],
  [remove('a'), 'You left', 'Ann left'],
  [remove('b'), 'You removed Bo', 'Ann removed you'],
  [{ name: 'DeleteMember', targets: ['8:nameless'] }, 'You removed nameless', 'Ann removed nameless'],
  [role('b', 'admin'), 'You made Bo an admin', 'Ann made you an admin'],
  [role('c', 'user'), 'You removed Cy as an admin', 'Ann removed Cy as an admin'],
  [role('a', 'admin'), 'You’re now an admin', 'Ann is now an admin'],
  [role('a', 'user'), 'You stepped down as admin', 'Ann stepped down as admin'],
  [{ name: 'TopicUpdate', value: '<b>' }, 'You named the group “<b>”', 'Ann named the group “<b>”'],
  [{ name: 'TopicUpdate', value: '' }, 'You removed the group’s name', 'Ann removed the group’s name'],
  [
    { name: 'PictureUpdate', value: 'x' },
    'You changed the group’s picture',
    'Ann changed the group’s picture',
  ],
  [
    { name: 'HistoryDisclosedUpdate', isOn: true },
    'You made the history visible to new members',
    'Ann made the history visible to new members',
  ],
  [
    { name: 'HistoryDisclosedUpdate', isOn: false },
    'You hid the history from new members',
    'Ann hid the history from new members',
  ],
  [
    { name: 'JoiningEnabledUpdate', isOn: true },
    'You turned on joining by link',
    'Ann turned on joining by link',
  ],
  [{ name: 'ModeratedThreadUpdate', isOn: false }, 'You turned off moderation', 'Ann turned off moderation'],
  [{ name: 'Party', value: '' }, 'The group was updated', 'The group was updated'],
];

test('whoever adds themselves in a group’s first line has created it', () => {
  const message = { ...formatActivity({ ...add('a'), initiator: 'a' }, 1), names };
  assert.deepEqual(
    ['a', 'b'].map((reader) => activitySentence(message, reader, undefined, true)),
    ['You created the group', 'Ann created the group'],
  );
});

test('each activity is a sentence from its reader’s point of view', () => {
  for (const [change, ...expected] of LINES) {
    const message = { ...formatActivity({ ...change, initiator: 'a' }, 1), names };
    assert.deepEqual([activitySentence(message, 'a'), activitySentence(message, 'b')], expected);
  }
});
