export type Cancel = () => void;

/** Time and chance, passed in so that a test can supply its own. */
export interface Clock {
  now(): number;
  /** In [0, 1). */
  random(): number;
  after(delayMs: number, action: () => void): Cancel;
  /** Resolves after the delay, or as soon as `signal` aborts. */
  sleep(delayMs: number, signal?: AbortSignal): Promise<void>;
}

export function createClock(source: Omit<Clock, 'sleep'>): Clock {
  return {
    ...source,
    sleep: (delayMs, signal) =>
      new Promise((resolve) => {
        if (signal?.aborted) return resolve();
        const cancel = source.after(delayMs, wake);
        function wake(): void {
          cancel();
          signal?.removeEventListener('abort', wake);
          resolve();
        }
        signal?.addEventListener('abort', wake);
      }),
  };
}

/** A longer timer would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = createClock({
  now: Date.now,
  random: Math.random,
  after(delayMs, action) {
    const timer = setTimeout(action, Math.min(delayMs, MAX_TIMER_MS));
    return () => clearTimeout(timer);
  },
});
