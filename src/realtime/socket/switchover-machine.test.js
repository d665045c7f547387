import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nextSwitchoverState } from './switchover-machine.ts';

function walk(events) {
  let state = { name: 'Unknown' };
  return events
    .split(' ')
    .map((event) => (state = nextSwitchoverState(state, event)).name)
    .join(' ');
}

test('a reconnect switches until the second connection is registered', () => {
  assert.equal(
    walk('start first-connected reconnect-required second-registered stop'),
    'Disconnected Connected Switching Connected Unknown',
  );
});

test('a switch outlasts the first connection’s loss and return', () => {
  assert.equal(
    walk(
      'start first-connected reconnect-required first-reconnecting first-connected first-reconnecting second-registered',
    ),
    'Disconnected Connected Switching Disconnected Switching Disconnected Connected',
  );
});

test('only a working connection is switched, and only after a start', () => {
  assert.equal(
    walk('first-connected start reconnect-required second-registered first-connected start'),
    'Unknown Disconnected Disconnected Disconnected Connected Connected',
  );
});
