import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ABSENCE_GRACE_MS, Attendance } from './attendance.ts';

test('a gap shorter than the grace period changes nothing, and the last connection to end counts', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const attendance = new Attendance();
  const told = [];
  attendance.watch((userId) => told.push(attendance.isConnected(userId)));

  attendance.arrive('mira', 'poll')();
  t.mock.timers.tick(ABSENCE_GRACE_MS - 1);
  const [leave, leaveOverlap] = [attendance.arrive('mira', 'poll'), attendance.arrive('mira', 'poll')];
  leaveOverlap();
  t.mock.timers.tick(ABSENCE_GRACE_MS);
  assert.deepEqual(told, [true]);

  const leaveSocket = attendance.arrive('mira', 'socket');
  leave();
  t.mock.timers.tick(ABSENCE_GRACE_MS);
  assert.deepEqual([attendance.isConnected('mira'), attendance.isConnected('mira', 'poll')], [true, false]);
  leaveSocket();
  t.mock.timers.tick(ABSENCE_GRACE_MS);
  assert.equal(told.at(-1), false);
});
