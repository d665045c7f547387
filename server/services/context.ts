import type { Broker } from '../adapters/broker.ts';
import type { Database } from '../storage/database.ts';

export interface Log {
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

/** What every service stands on. */
export interface Context {
  database: Database;
  broker: Broker;
  log: Log;
  now: () => number;
}
