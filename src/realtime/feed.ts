import type { EventEnvelope } from '../protocol/wire.ts';

export type TransportChoice = 'auto' | 'socket' | 'poll';
/** During a call a dead connection has to be noticed sooner. */
export type ActivityMode = 'normal' | 'in-call';

export interface ConnectionStatus {
  state: 'connecting' | 'online' | 'offline';
  transport: 'socket' | 'poll';
}

/** Plain data, so that it can be passed on to other tabs. */
export type FeedReport =
  /** `span` is the stretch of the log that these cover in full. Typing has none. */
  | { type: 'events'; envelopes: EventEnvelope[]; span?: { after: number; upTo: number } }
  /** Events may have been missed. With a cursor, delivery goes on from there. */
  | { type: 'gap'; cursor?: number }
  | { type: 'status'; status: ConnectionStatus }
  | { type: 'unavailable' };

export interface FeedReader {
  /** The last event that the reader has. Every feed resumes from here. */
  cursor(): number;
  report(report: FeedReport): void;
}

/** A source of events: a transport, the choice between transports, or another tab. */
export interface Feed {
  /** Tries now if it is waiting to, and otherwise makes sure that the connection is alive. */
  check(): void;
  markActive(mode: ActivityMode): void;
  stop(): void;
}

export type StartFeed = (reader: FeedReader) => Feed;
