import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdsReminder, holdsSummary, ignoreRecord } from './notification-ignore.ts';
import { levelIn, withLevel } from './notification-setting.ts';
import { decide, mayInterrupt, maySound } from './notification.ts';

const USER = { level: 'ALL', hasDesktopNearby: false, isBusy: false };
const DAY_MS = 86_400_000;

function decision(changes) {
  const facts = { ...USER, isUnread: true, earlier: 0, ...changes };
  return decide(facts, facts, facts);
}

test('two messages are told singly, the third as a summary, and later ones not at all', () => {
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((earlier) => decision({ earlier })),
    ['UnreadMessage', 'UnreadMessage', 'Summary', 'suppressed', 'suppressed'],
  );
  assert.deepEqual(
    [1, 2].map((earlier) => decision({ earlier, areSummariesHeld: true })),
    ['UnreadMessage', 'suppressed'],
  );
});

test('each reason to skip a message is enough alone', () => {
  const reasons = { isUnread: false, isBlocked: true, alertsOff: true, isOnStage: true };
  for (const [name, value] of Object.entries({ ...reasons, hasDesktopNearby: true, level: 'OFF' })) {
    for (const earlier of [0, 2]) assert.equal(decision({ [name]: value, earlier }), 'skipped', name);
  }
});

test('the silent level takes the sound, and Busy the system’s notification too, but neither the toast', () => {
  const outcomes = [{}, { level: 'NOTIFICATION' }, { isBusy: true }].map((changes) => {
    const user = { ...USER, ...changes };
    return [decision(changes), mayInterrupt(user), maySound(user)];
  });
  assert.deepEqual(outcomes, [
    ['UnreadMessage', true, true],
    ['UnreadMessage', true, false],
    ['UnreadMessage', false, false],
  ]);
});

test('a summary holds off later ones for a day, for that user, and leaves reminders alone', () => {
  const record = ignoreRecord('8:ann', 1000, 7);
  assert.equal(holdsSummary(record, '8:ann', 999 + DAY_MS, 8), true);
  assert.equal(holdsSummary(record, '8:ann', 1000 + DAY_MS, 8), false);
  assert.equal(holdsSummary(record, '8:anne', 1000, 8), false);
  assert.equal(holdsSummary(record, '8:ann', 1000, 7), false, 'the same summary in another tab');
  assert.equal(holdsReminder(record, '8:ann', 1000), false);
});

test('Ignore holds off summaries and reminders, and a damaged record holds off nothing', () => {
  const record = ignoreRecord('8:ann', 1000);
  assert.match(record.id, /^[\da-f]{8}$/);
  assert.deepEqual(
    [holdsSummary(record, '8:ann', 2000, 7), holdsReminder(record, '8:ann', 2000)],
    [true, true],
  );
  for (const damaged of [undefined, 5, 'x', [], { id: record.id }])
    assert.ok(!holdsReminder(damaged, '8:ann', 0));
});

test('our host’s level is read from the option, and anything else means ALL', () => {
  assert.equal(levelIn('[{"host":"OUTLOOK","value":"ALL"},{"host":"scom","value":"off"}]'), 'OFF');
  const others = [
    '[{"host":"OFFICE","value":"OFF"}]',
    '[{"host":"SCOM","value":3}]',
    '[null,1]',
    '{}',
    '{',
    '',
  ];
  for (const option of [undefined, ...others]) assert.equal(levelIn(option), 'ALL', option);
});

test('changing our host’s level keeps every other host’s', () => {
  const stored = '[{"host":"OFFICE","value":"OFF"},{"host":"TV","value":"LOUD"}]';
  assert.deepEqual(JSON.parse(withLevel(withLevel(stored, 'OFF'), 'NOTIFICATION')), [
    { host: 'OFFICE', value: 'OFF' },
    { host: 'TV', value: 'LOUD' },
    { host: 'OUTLOOK', value: 'ALL' },
    { host: 'SCOM', value: 'NOTIFICATION' },
  ]);
});
