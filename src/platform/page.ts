import type { Cancel } from './clock.ts';

export interface PageStatus {
  isOnline: boolean;
  isVisible: boolean;
  isFocused: boolean;
}

export interface Page {
  status(): PageStatus;
  watch(listener: (status: PageStatus) => void): Cancel;
}

export function browserPage(): Page {
  // `navigator.onLine` is false on machines that can still reach their server, so only a change counts.
  let isOnline = true;
  addEventListener('online', () => (isOnline = true));
  addEventListener('offline', () => (isOnline = false));
  const status = (): PageStatus => ({
    isOnline,
    isVisible: !document.hidden,
    isFocused: document.hasFocus(),
  });
  return {
    status,
    watch(listener) {
      const watching = new AbortController();
      for (const type of ['online', 'offline', 'focus', 'blur', 'visibilitychange']) {
        addEventListener(type, () => listener(status()), { signal: watching.signal });
      }
      return () => watching.abort();
    },
  };
}
