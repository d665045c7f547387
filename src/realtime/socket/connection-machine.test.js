import assert from 'node:assert/strict';
import { test } from 'node:test';
import { INITIAL, nextConnectionState } from './connection-machine.ts';

const EVENTS = {
  allocated: { type: 'allocated', lease: { allocation: {}, expiresAt: 100, errors: 0 } },
  healthy: { type: 'healthy', now: 99 },
  'healthy-too-late': { type: 'healthy', now: 100 },
  refused: { type: 'failed', isRefusal: true },
};

/** The states that `events` lead through after `before`. Each count of failures is in brackets. */
function walk(before, events) {
  let state = INITIAL;
  const names = `${before} ${events}`
    .trim()
    .split(' ')
    .map((type) => {
      const previous = state;
      state = nextConnectionState(state, EVENTS[type] ?? { type });
      return state === previous
        ? 'same'
        : `${state.registration ? `Connected/${state.registration}` : state.name}${state.failures ? `(${state.failures})` : ''}`;
    });
  return names.slice(-events.split(' ').length).join(' ');
}

const HANDSHAKING = 'start token allocated';
const REGISTERING = `${HANDSHAKING} handshaken connected token`;
const REGISTERED = `${REGISTERING} registered`;

const WALKS = {
  'a connection goes from token to registration': [
    '',
    REGISTERED,
    'RetrievingToken Allocating Handshaking Connecting Connected/RetrievingToken Connected/Registering Connected/Registered',
  ],
  'a failed token or allocation starts over': [
    'start',
    'failed token failed',
    'RetrievingToken(1) Allocating(1) RetrievingToken(2)',
  ],
  'a lost socket checks health until that passes, and reconnects on its allocation': [
    REGISTERED,
    'socket-lost failed healthy',
    'CheckingHealth(1) CheckingHealth(2) Handshaking(2)',
  ],
  'the second error on an allocation discards it': [
    HANDSHAKING,
    'failed healthy handshaken socket-lost healthy',
    'CheckingHealth(1) Handshaking(1) Connecting(1) CheckingHealth(2) RetrievingToken(2)',
  ],
  'a registration forgives the errors before it': [
    `${HANDSHAKING} failed healthy handshaken connected token`,
    'registered socket-lost healthy',
    'Connected/Registered CheckingHealth(1) Handshaking(1)',
  ],
  'an allocation that has expired is discarded': [
    `${REGISTERED} socket-lost`,
    'healthy-too-late',
    'RetrievingToken(1)',
  ],
  'a refused handshake discards the allocation': [HANDSHAKING, 'refused', 'RetrievingToken(1)'],
  'a refused registration discards the allocation': [REGISTERING, 'refused', 'RetrievingToken(1)'],
  'a request during a health check shows that the socket works': [
    `${REGISTERED} socket-lost`,
    'request',
    'Connected/RetrievingToken',
  ],
  'a registration that fails or falls due is made again': [
    REGISTERING,
    'failed token registered registration-due',
    'Connected/RetrievingToken(1) Connected/Registering(1) Connected/Registered Connected/RetrievingToken',
  ],
  'a stop unregisters': [
    REGISTERED,
    'stop token unregistered',
    'UnregisteringRetrievingToken Unregistering Initial',
  ],
  'a stop ends even if unregistering fails': [`${REGISTERED} stop token`, 'failed', 'Initial'],
  'a stop before registration has nothing to undo': [REGISTERING, 'stop', 'Initial'],
  'events that mean nothing change nothing': [
    REGISTERED,
    'start allocated healthy request',
    'same same same same',
  ],
};
for (const [name, [before, events, expected]] of Object.entries(WALKS)) {
  test(name, () => assert.equal(walk(before, events), expected));
}
