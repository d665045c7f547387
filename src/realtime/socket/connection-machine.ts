import type { Allocation } from '../../protocol/socket.ts';

export interface Lease {
  allocation: Allocation;
  expiresAt: number;
  /** Connections that have failed on it since one last worked. */
  errors: number;
}

export type RegistrationState = 'RetrievingToken' | 'Registering' | 'Registered';

/** `failures` counts from the last registration, and sets the wait before the next try. */
export type ConnectionState = { failures: number } & (
  | { name: 'Initial' | 'RetrievingToken' | 'Allocating' | 'UnregisteringRetrievingToken' | 'Unregistering' }
  | { name: 'Handshaking' | 'CheckingHealth'; lease: Lease }
  | { name: 'Connecting'; lease: Lease; sid: string }
  | { name: 'Connected'; lease: Lease; registration: RegistrationState }
);

export type ConnectionEvent =
  | {
      type:
        | 'start'
        | 'stop'
        | 'token'
        | 'connected'
        | 'request'
        | 'registered'
        | 'registration-due'
        | 'unregistered';
    }
  | { type: 'allocated'; lease: Lease }
  | { type: 'handshaken'; sid: string }
  | { type: 'healthy'; now: number }
  /** The state's own request failed. `isRefusal` is a 4xx status. */
  | { type: 'failed'; isRefusal: boolean }
  /** The socket closed, timed out or left a ping unanswered. */
  | { type: 'socket-lost' };

export const INITIAL: ConnectionState = { name: 'Initial', failures: 0 };
const ERRORS_BEFORE_NEW_ALLOCATION = 2;

type Connected = Extract<ConnectionState, { name: 'Connected' }>;

function startOver({ failures }: ConnectionState): ConnectionState {
  return { name: 'RetrievingToken', failures: failures + 1 };
}

function checkHealth({ failures, lease }: { failures: number; lease: Lease }): ConnectionState {
  return { name: 'CheckingHealth', failures: failures + 1, lease: { ...lease, errors: lease.errors + 1 } };
}

function nextRegistration(state: Connected, event: ConnectionEvent): ConnectionState {
  switch (event.type) {
    case 'token':
      return { ...state, registration: 'Registering' };
    case 'registered':
      return { ...state, registration: 'Registered', failures: 0, lease: { ...state.lease, errors: 0 } };
    case 'registration-due':
      return { ...state, registration: 'RetrievingToken' };
    case 'failed':
      return event.isRefusal
        ? startOver(state)
        : { ...state, registration: 'RetrievingToken', failures: state.failures + 1 };
    default:
      return state;
  }
}

/** Returns the same object for an event that means nothing in this state. */
export function nextConnectionState(state: ConnectionState, event: ConnectionEvent): ConnectionState {
  const { failures } = state;
  if (event.type === 'stop') {
    const isRegistered = state.name === 'Connected' && state.registration === 'Registered';
    return isRegistered ? { name: 'UnregisteringRetrievingToken', failures } : INITIAL;
  }
  switch (state.name) {
    case 'Initial':
      return event.type === 'start' ? { name: 'RetrievingToken', failures: 0 } : state;
    case 'RetrievingToken':
      if (event.type === 'failed') return startOver(state);
      return event.type === 'token' ? { name: 'Allocating', failures } : state;
    case 'Allocating':
      if (event.type === 'failed') return startOver(state);
      return event.type === 'allocated' ? { name: 'Handshaking', failures, lease: event.lease } : state;
    case 'Handshaking':
      if (event.type === 'failed') return event.isRefusal ? startOver(state) : checkHealth(state);
      return event.type === 'handshaken' ? { ...state, name: 'Connecting', sid: event.sid } : state;
    case 'Connecting':
      if (event.type === 'socket-lost' || event.type === 'failed') return checkHealth(state);
      return event.type === 'connected'
        ? { name: 'Connected', failures, lease: state.lease, registration: 'RetrievingToken' }
        : state;
    case 'Connected':
      return event.type === 'socket-lost' ? checkHealth(state) : nextRegistration(state, event);
    case 'CheckingHealth': {
      const { lease } = state;
      if (event.type === 'request')
        return { name: 'Connected', failures: 0, lease, registration: 'RetrievingToken' };
      if (event.type === 'failed')
        return event.isRefusal ? startOver(state) : { ...state, failures: failures + 1 };
      if (event.type !== 'healthy') return state;
      const isUsable = lease.errors < ERRORS_BEFORE_NEW_ALLOCATION && lease.expiresAt > event.now;
      // The wait is behind us, so the new allocation is asked for at once.
      return isUsable ? { name: 'Handshaking', failures, lease } : { name: 'RetrievingToken', failures };
    }
    case 'UnregisteringRetrievingToken':
      if (event.type === 'failed') return INITIAL;
      return event.type === 'token' ? { name: 'Unregistering', failures } : state;
    case 'Unregistering':
      return event.type === 'unregistered' || event.type === 'failed' ? INITIAL : state;
  }
}
