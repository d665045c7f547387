import type { BackoffCurve } from '../../rules/backoff.ts';
import type { ActivityMode } from '../feed.ts';

export interface SocketTimers {
  connectMs: number;
  fetchMs: number;
  pingMs: number;
  pongMs: number;
  /** How long a listener has to answer a pushed request. */
  requestMs: number;
  backoff: BackoffCurve;
}

export const SOCKET_TIMERS: Record<ActivityMode, SocketTimers> = {
  normal: {
    connectMs: 30_000,
    fetchMs: 10_000,
    pingMs: 40_000,
    pongMs: 5000,
    requestMs: 5000,
    backoff: { factor: 2, maxMs: 30_000, jitter: 0.4 },
  },
  'in-call': {
    connectMs: 10_000,
    fetchMs: 5000,
    pingMs: 5000,
    pongMs: 2000,
    requestMs: 5000,
    backoff: { factor: 2, maxMs: 10_000, jitter: 0.4 },
  },
};

/** A call renews its mode with each report of activity. Without one for this long, the timers go back. */
export const IN_CALL_MODE_MS = 30_000;
export const REGISTRATION_TTL_S = 3600;
export const REREGISTER_BEFORE_EXPIRY_MS = 30_000;
