import { WebSocket } from 'ws';
import { systemClock } from '../../src/platform/clock.ts';
import { createNetwork } from '../../src/platform/network.ts';
import { createShelf } from '../../src/platform/shelf.ts';
import { loneTab } from '../../src/platform/tabs.ts';

/** Storage in memory. It returns a function that makes a tab's `Shelf` on it, given how calls reach that tab. */
export function memoryStorage() {
  const texts = new Map();
  const watchers = new Set();
  return (deliver = queueMicrotask) => {
    const store = {
      get: (key) => texts.get(key) ?? null,
      keys: () => [...texts.keys()],
      set(key, text) {
        if (text === null) texts.delete(key);
        else texts.set(key, text);
        for (const watcher of watchers) if (watcher.key === key && watcher.store !== store) watcher.notify();
      },
      watch(key, listener) {
        const watcher = { key, store, notify: () => deliver(() => watchers.has(watcher) && listener()) };
        watchers.add(watcher);
        return () => watchers.delete(watcher);
      },
    };
    return createShelf(store);
  };
}

/** A `Page` whose status is changed by `set`. */
export function handPage(initial) {
  let status = { isOnline: true, isVisible: true, isFocused: true, ...initial };
  const listeners = new Set();
  return {
    status: () => status,
    watch(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    set(changes) {
      status = { ...status, ...changes };
      for (const listener of Array.from(listeners)) if (listeners.has(listener)) listener(status);
    },
  };
}

/** A `Platform` for Node: real time, HTTP and WebSocket, in a silent tab of its own. */
export function nodePlatform(overrides) {
  return {
    clock: systemClock,
    network: createNetwork(fetch, WebSocket),
    page: handPage(),
    speaker: { canPlay: () => false, chime() {} },
    loadNotifier: async () => ({ permission: () => 'unsupported', watch() {} }),
    tabs: loneTab,
    shelf: memoryStorage()(),
    tabShelf: memoryStorage()(),
    ...overrides,
  };
}
