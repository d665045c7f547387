import { setImmediate } from 'node:timers/promises';
import { createClock } from '../../src/platform/clock.ts';

/** The same seed gives the same numbers, each in [0, 1). */
export function seededRandom(seed) {
  let state = BigInt(seed);
  const next = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) / 2 ** 32;
  };
  // The first number follows the seed too closely.
  next();
  return next;
}

/**
 * A client's `Clock` that moves only by `advance`. Timers fire one at a time, and `settle` lets each
 * one's promises run out before the next. Unless told otherwise chance is 0, so waits have no jitter.
 */
export function handClock({ start = 0, random = () => 0, settle = setImmediate } = {}) {
  let time = start;
  const timers = [];
  const clock = createClock({
    now: () => time,
    random,
    after(delayMs, action) {
      const timer = { at: time + Math.max(delayMs, 0), action };
      timers.splice(timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
      return () => {
        if (timers.includes(timer)) timers.splice(timers.indexOf(timer), 1);
      };
    },
  });
  return {
    ...clock,
    pendingTimers: () => timers.length,
    async advance(ms = 0) {
      const end = time + ms;
      await settle();
      while (timers[0]?.at <= end) {
        const { at, action } = timers.shift();
        time = at;
        action();
        await settle();
      }
      time = end;
    },
  };
}
