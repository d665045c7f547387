import { EventEmitter } from 'node:events';

/** A nudge to a user's open connections. It carries no content: they read that from the log. */
export type Notice =
  | { kind: 'news' }
  | { kind: 'session-ended'; sessionId: string }
  | { kind: 'socket-opened'; connectionId: string };

export interface Broker {
  publish(userId: string, notice: Notice): void;
  /** Returns the function that ends the subscription. */
  subscribe(userId: string, listener: (notice: Notice) => void): () => void;
}

export function createMemoryBroker(): Broker {
  const emitter = new EventEmitter().setMaxListeners(0);
  return {
    publish: (userId, notice) => void emitter.emit(userId, notice),
    subscribe(userId, listener) {
      emitter.on(userId, listener);
      return () => void emitter.off(userId, listener);
    },
  };
}
