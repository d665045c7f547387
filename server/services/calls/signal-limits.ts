import type { CallParty } from '../../../src/rules/call-machine.ts';
import type { AddressedSignal } from '../../../src/rules/call.ts';
import { Refusal } from '../refusal.ts';

const WINDOW_MS = 60_000;
export const SIGNAL_BYTES_PER_MINUTE = 2_000_000;
/** Each batch is a write and an event, however little it holds. */
const LEAST_BATCH_BYTES = 2000;
/** A tab that has not read a signal by then has long given up on the connection. */
export const SIGNAL_LIFETIME_MS = 5 * 60_000;

/** What the party has used once this batch is counted. A call may last for ever, so the limit is on the pace. */
export function chargeSignals(
  { signalled }: CallParty,
  signals: AddressedSignal[],
  now: number,
): CallParty['signalled'] {
  const { since, bytes } =
    signalled && now - signalled.since < WINDOW_MS ? signalled : { since: now, bytes: 0 };
  if (bytes >= SIGNAL_BYTES_PER_MINUTE)
    throw new Refusal(429, 'Too many signals.', 429, Math.ceil((since + WINDOW_MS - now) / 1000));
  return { since, bytes: bytes + Math.max(LEAST_BATCH_BYTES, Buffer.byteLength(JSON.stringify(signals))) };
}
