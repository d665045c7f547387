export const FIRST_BACKOFF_MS = 1000;
export const MAX_BACKOFF_MS = 120_000;

export interface BackoffCurve {
  factor: number;
  maxMs: number;
  /** The share of the delay that chance may take off, so that clients do not return in step. */
  jitter: number;
}

export const POLL_BACKOFF: BackoffCurve = { factor: Math.E, maxMs: MAX_BACKOFF_MS, jitter: 0.5 };

/** The wait before retry number `attempt`, counted from 0. `random` lies in [0, 1). */
export function backoffMs(attempt: number, curve: BackoffCurve, random: number): number {
  const delay = Math.min(FIRST_BACKOFF_MS * curve.factor ** attempt, curve.maxMs);
  return Math.round(delay * (1 - curve.jitter * random));
}
