import type { Cancel } from './clock.ts';

export type NotifierPermission = NotificationPermission | 'unsupported';

export interface SystemNotification {
  /** One that has the same tag is replaced. */
  tag: string;
  title: string;
  body: string;
  icon: string | undefined;
}

/** The operating system's notifications. */
export interface Notifier {
  permission(): NotifierPermission;
  /** Browsers ask only during a click. */
  ask(): Promise<unknown>;
  /** Calls `listener` when the user changes the permission in the browser. */
  watch(listener: () => void, until: AbortSignal): void;
  /** `closed` is called when the user has put it away. Returns what takes it down. */
  show(notification: SystemNotification, on: { click(): void; closed(): void }): Cancel;
}

/** Chrome on Android has the class, but only for service workers. Without permission, making one shows nothing. */
function canConstruct(): boolean {
  try {
    if (Notification.permission !== 'granted') new Notification('').close();
    return isSecureContext;
  } catch {
    return false;
  }
}

export function browserNotifier(): Notifier {
  let isSupported = canConstruct();
  return {
    permission: () => (isSupported ? Notification.permission : 'unsupported'),
    ask: () => Notification.requestPermission(),
    watch(listener, signal) {
      navigator.permissions?.query({ name: 'notifications' }).then(
        (status) => status.addEventListener('change', listener, { signal }),
        () => undefined,
      );
    },
    show({ title, ...options }, on) {
      try {
        // The sound is ours to make, once for all tabs.
        const notification = new Notification(title, { ...options, silent: true });
        const listening = new AbortController();
        const { signal } = listening;
        notification.addEventListener('click', () => (window.focus(), on.click()), { signal });
        notification.addEventListener('close', () => on.closed(), { signal });
        const close = (): void => (listening.abort(), notification.close());
        // A click on one that has outlived its page would lead nowhere.
        addEventListener('pagehide', close, { signal });
        return close;
      } catch {
        isSupported = false;
        return () => undefined;
      }
    },
  };
}
