import { EventEmitter } from 'node:events';
import type { Cluster } from './cluster.ts';

export interface Registered {
  connectionId: string;
  endpointId: string;
}

/** A nudge to a user's open connections. It carries no content: they read that from the log. */
export type Notice =
  | { kind: 'news' }
  | { kind: 'endpoints-changed'; registered?: Registered }
  | { kind: 'session-ended'; sessionId: string }
  | { kind: 'socket-opened'; connectionId: string };

export interface Broker<Enclosure> {
  /** On every node. Only listeners on this one get the enclosure. */
  publish(userId: string, notice: Notice, enclosure?: Enclosure): void;
  /** For news that the other nodes find by themselves. */
  wakeHere(userId: string): void;
  /** Returns the function that ends the subscription. */
  subscribe(userId: string, listener: (notice: Notice, enclosure?: Enclosure) => void): () => void;
}

export function createBroker<Enclosure>(cluster: Cluster): Broker<Enclosure> {
  const emitter = new EventEmitter().setMaxListeners(0);
  const tell = cluster.toOthers<[string, Notice]>('notice', ([userId, notice]) =>
    emitter.emit(userId, notice),
  );
  return {
    publish(userId, notice, enclosure) {
      tell([userId, notice]);
      emitter.emit(userId, notice, enclosure);
    },
    wakeHere: (userId) => void emitter.emit(userId, { kind: 'news' }),
    subscribe(userId, listener) {
      emitter.on(userId, listener);
      return () => void emitter.off(userId, listener);
    },
  };
}
