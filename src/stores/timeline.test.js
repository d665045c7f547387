import fc from 'fast-check';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Timeline } from './timeline.ts';

const id = fc.integer({ min: 1, max: 12 });
const batches = fc.array(fc.array(fc.record({ id, version: fc.nat(4) }, { noNullPrototype: true })));
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1 });

function filled(arrivals) {
  const timeline = new Timeline();
  for (const batch of arrivals) timeline.upsert(batch);
  return timeline;
}

test('in whatever order and however often copies come, each id keeps its newest, in the order of ids', () => {
  holds(batches, (arrivals) => {
    const oldestFirst = arrivals.flat().toSorted((a, b) => a.id - b.id || a.version - b.version);
    const newest = new Map(oldestFirst.map((message) => [message.id, message]));
    assert.deepEqual(filled(arrivals).messages, [...newest.values()]);
  });
});

test('copies that bring nothing new leave the same list, so nothing is drawn again', () => {
  holds(batches, (arrivals) => {
    const timeline = filled(arrivals);
    const { messages } = timeline;
    timeline.upsert(arrivals.flat());
    assert.equal(timeline.messages, messages);
  });
});

test('a range starts at its id, and a removal takes only what it names', () => {
  holds(batches, id, id, (arrivals, floor, gone) => {
    const timeline = filled(arrivals);
    const expected = timeline.messages.filter((message) => message.id >= floor && message.id !== gone);
    timeline.remove(new Set([gone]));
    assert.deepEqual(timeline.from(floor), expected);
  });
});
