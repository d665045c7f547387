import { CallRefusal } from '../../../src/protocol/call-wire.ts';
import type { CallRow } from '../../storage/call-schema.ts';
import { listDialledSince } from '../../storage/calls.ts';
import type { Db } from '../../storage/schema.ts';
import { Refusal } from '../refusal.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export interface DialSettings {
  /** Whole numbers, and prefixes that end in `*`. */
  dialAllow: string[];
  dialMinutes: number;
  dialCallerRate: number;
  dialCallerMinutes: number;
  dialServerRate: number;
  dialServerMinutes: number;
}

/** Anyone can become a new guest, so a guest's calls also count by its network address. */
export type Dialler = Pick<CallRow, 'dialledBy' | 'dialledFrom'>;

export function checkNumber(number: string, { dialAllow }: DialSettings): void {
  const isAllowed = dialAllow.some((pattern) =>
    pattern.endsWith('*') ? number.startsWith(pattern.slice(0, -1)) : number === pattern,
  );
  if (!isAllowed)
    throw new Refusal(403, `The number ${number} cannot be called from here.`, CallRefusal.NumberForbidden);
}

/** How long a new call may last. Calls under way count at their longest, so that many at once cannot overrun. */
export async function allowanceMs(
  db: Db,
  dialler: Dialler,
  settings: DialSettings,
  now: number,
): Promise<number> {
  const all = await listDialledSince(db, now - DAY_MS);
  const own = all.filter(
    (call) =>
      call.dialledBy === dialler.dialledBy ||
      (call.dialledFrom !== null && call.dialledFrom === dialler.dialledFrom),
  );
  const remainders = [
    { calls: own, rate: settings.dialCallerRate, minutes: settings.dialCallerMinutes, whose: 'You have' },
    {
      calls: all,
      rate: settings.dialServerRate,
      minutes: settings.dialServerMinutes,
      whose: 'This site has',
    },
  ].map(({ calls, rate, minutes, whose }) => {
    const refusal = (what: string, freeAt: number): Refusal =>
      new Refusal(
        429,
        `${whose} reached the limit of ${what}. Try again later.`,
        CallRefusal.DialLimit,
        Math.ceil((freeAt - now) / 1000),
      );
    const [oldest, ...newer] = calls.filter((call) => call.createdAt > now - HOUR_MS);
    if (oldest && newer.length + 1 >= rate)
      throw refusal(`${rate} phone calls an hour`, oldest.createdAt + HOUR_MS);
    const remainder = minutes * MINUTE_MS - calls.reduce((sum, call) => sum + call.dialledMs, 0);
    if (remainder < MINUTE_MS)
      throw refusal(`${minutes} minutes of phone calls a day`, (calls[0]?.createdAt ?? now) + DAY_MS);
    return remainder;
  });
  return Math.min(settings.dialMinutes * MINUTE_MS, ...remainders);
}
