import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settled } from 'node:timers/promises';
import { createClock } from '../platform/clock.ts';
import { Profiles } from './profiles.ts';

test('names are asked for once, at the tenth id or two seconds after the first', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const after = (ms, action) =>
    clearTimeout.bind(
      null,
      setTimeout(() => action(), ms),
    );
  const batches = [];
  const profilesOf = async (ids) => (batches.push(ids.length), ids.map((id) => ({ id, name: `Name ${id}` })));
  const profiles = new Profiles({
    tasks: { clock: createClock({ after }), unfinished: new Set(), ended: t.signal },
    services: async () => ({ directory: { profiles: profilesOf } }),
  });
  const pass = async (ms) => (t.mock.timers.tick(ms), await settled(), [...batches]);

  for (let id = 0; id < 11; id++) assert.equal(profiles.nameOf(String(id)), undefined);
  assert.deepEqual(await pass(1999), [10]);
  assert.deepEqual(
    ['0', '10', '11'].map((id) => profiles.nameOf(id)),
    ['Name 0', undefined, undefined],
  );
  assert.deepEqual(await pass(1), [10, 2]);
  assert.equal(profiles.nameOf('11'), 'Name 11');
  assert.deepEqual(await pass(2000), [10, 2]);
});
