import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatCallLine, parseCallLine } from './call-line.ts';
import { durationOf, joinedIn, nextCall, rungParty, SILENT } from './call-machine.ts';
import { isPoor, isSpeaking, SAMPLES_KEPT } from './link-quality.ts';

const join = (id, name = id) => ({ type: 'join', id, name, legId: `${id}-leg`, sending: SILENT });

function placed(isGroup, name) {
  const parties = (isGroup ? ['8:b', '8:c'] : ['8:b']).map((id) => rungParty(id, id));
  const call = {
    initiatorId: '8:a',
    isGroup,
    topology: 'mesh',
    state: 'ringing',
    createdAt: 0,
    ringsUntil: 30_000,
    parties,
  };
  return nextCall(call, join('8:a', name), 0);
}

test('whatever happens, nobody is left alone in a live call or in an ended one, and no time is invented', () => {
  const id = fc.constantFrom('8:a', '8:b', '8:c');
  const event = fc.oneof(
    id.map((joiner) => join(joiner)),
    fc.record({ type: fc.constantFrom('leave', 'decline', 'heard', 'heard', 'tick'), id }),
  );
  const steps = fc.array(fc.tuple(event, fc.nat(15_000)), { maxLength: 40, size: 'max' });
  const property = fc.property(fc.boolean(), steps, (isGroup, script) => {
    let [call, now] = [placed(isGroup), 0];
    for (const [next, waitMs] of script) {
      const before = call;
      call = nextCall(call, next, (now += waitMs));
      if (before.state === 'ended') assert.equal(call, before);
      const joined = joinedIn(call);
      assert.ok(
        { ringing: joined.length === 1, live: joined.length >= 2, ended: joined.length === 0 }[call.state],
      );
      assert.equal(new Set(joined.map((party) => party.order)).size, joined.length);
      assert.equal(call.state === 'ended', call.endReason !== undefined);
      for (const { talkedMs = 0 } of call.parties)
        assert.ok(talkedMs >= 0 && talkedMs <= durationOf(call, now));
    }
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

test('any name comes back from a call’s line as it went in', () => {
  const names = fc.string({ unit: fc.constantFrom('<', '>', '&', '"', '</name>', '&amp;', 'a', ' ', 'é') });
  const property = fc.property(names, (name) => {
    assert.equal(parseCallLine(formatCallLine(placed(false, name))).parts.at(-1).name, name);
  });
  fc.assert(property, { seed: 5 });
});

test('a connection is poor on lasting loss or delay, and not on one burst', () => {
  const samples = (fields) =>
    Array.from({ length: SAMPLES_KEPT }, (_, at) => ({
      received: at * 50,
      lost: 0,
      remoteLoss: 0,
      roundTripMs: 40,
      remoteLevel: 0,
      ...fields(at),
    }));
  const verdicts = [
    () => ({}),
    (at) => ({ lost: at > 4 ? 10 : 0, roundTripMs: at === 5 ? 2000 : 40 }),
    (at) => ({ lost: at * 10 }),
    () => ({ roundTripMs: 900 }),
    () => ({ remoteLoss: 0.2 }),
  ].map((fields) => isPoor(samples(fields)));
  assert.deepEqual(verdicts, [false, false, true, true, true]);
  const spokeAt = (when) =>
    isSpeaking(
      samples((at) => ({ remoteLevel: at === when ? 0.3 : 0 })),
      'remoteLevel',
    );
  assert.deepEqual([spokeAt(8), spokeAt(7)], [true, false]);
});
