import { WireError } from '../../src/protocol/errors.ts';
import { MESSAGE_PROPERTIES_FEATURE } from '../../src/protocol/wire.ts';
import type { Registered } from '../adapters/broker.ts';
import type { Transaction } from '../storage/database.ts';
import {
  deleteEndpoint,
  findEndpoint,
  makeRoomForEndpoint,
  saveEndpoint,
  updateEndpoint,
  type EndpointChanges,
  type EndpointKey,
} from '../storage/endpoints.ts';
import type { EndpointRow } from '../storage/schema.ts';
import type { Context } from './context.ts';
import type { EventLog } from './event-log.ts';
import { Refusal } from './refusal.ts';

/** Past this, the one that was seen longest ago is dropped. */
export const MAX_ENDPOINTS_PER_USER = 50;
/** Being seen is recorded no more often than this, so an idle client costs few writes. */
export const SEEN_INTERVAL_MS = 60_000;

export type Subscription = EndpointRow & { resources: string };

export function noEndpoint(): Refusal {
  return new Refusal(404, 'There is no such endpoint. Create one.', WireError.NoEndpoint);
}

export function noSubscription(): Refusal {
  return new Refusal(404, 'The subscription has ended. Subscribe again.', WireError.NoSubscription);
}

/** A socket goes by its endpoint as it last read it, so it must hear of a change before the commit's later messages. */
export function announceEndpoints(
  { broker }: Context,
  transaction: Transaction,
  userId: string,
  registered?: Registered,
): void {
  transaction.afterCommit(() => broker.publish(userId, { kind: 'endpoints-changed', registered }));
}

/** A client's place to receive events, with at most one subscription. */
export class Endpoints {
  constructor(
    private readonly context: Context,
    private readonly eventLog: EventLog,
  ) {}

  register(key: EndpointKey, features: string[]): Promise<EndpointRow> {
    const takesMessageUpdates = features.includes(MESSAGE_PROPERTIES_FEATURE) ? 1 : 0;
    return this.context.database.write(async (transaction) => {
      const { db } = transaction;
      announceEndpoints(this.context, transaction, key.userId);
      await makeRoomForEndpoint(db, key, MAX_ENDPOINTS_PER_USER);
      return saveEndpoint(db, key, { takesMessageUpdates, seenAt: this.context.now() });
    });
  }

  /** Also notes that the endpoint is alive. */
  async get(key: EndpointKey): Promise<EndpointRow> {
    const endpoint = await findEndpoint(this.context.database.db, key);
    if (!endpoint) throw noEndpoint();
    if (this.context.now() - endpoint.seenAt > SEEN_INTERVAL_MS) await this.update(key, {});
    return endpoint;
  }

  async subscription(key: EndpointKey): Promise<Subscription> {
    const { resources, ...endpoint } = await this.get(key);
    if (resources === null) throw noSubscription();
    return { ...endpoint, resources };
  }

  /** Continues from `wanted`, or from where an earlier subscription stopped. Returns where delivery starts. */
  async subscribe(key: EndpointKey, resources: string[], wanted?: number): Promise<number> {
    const endpoint = await this.get(key);
    const earlier = endpoint.resources === null ? undefined : endpoint.cursor;
    const cursor = await this.eventLog.startingCursor(key.userId, wanted ?? earlier);
    await this.resubscribe(key, { resources: JSON.stringify(resources), cursor });
    return cursor;
  }

  /** Null ends the subscription. */
  async setResources(key: EndpointKey, resources: string[] | null): Promise<void> {
    await this.subscription(key);
    await this.resubscribe(key, { resources: resources && JSON.stringify(resources) });
  }

  async setTakesMessageUpdates(key: EndpointKey, takes: boolean): Promise<void> {
    await this.get(key);
    await this.resubscribe(key, { takesMessageUpdates: takes ? 1 : 0 });
  }

  async markActive(key: EndpointKey, timeoutS: number): Promise<void> {
    await this.get(key);
    await this.update(key, { activeUntil: this.context.now() + timeoutS * 1000 });
  }

  /** Moves the stored cursor unless another reader got there first. Returns whether it did. */
  advance({ userId, id }: EndpointKey, from: number, to: number): Promise<boolean> {
    return this.context.database.write(({ db }) =>
      updateEndpoint(db, { userId, id, cursor: from }, { cursor: to }),
    );
  }

  async remove(key: EndpointKey): Promise<void> {
    await this.context.database.write((transaction) => {
      announceEndpoints(this.context, transaction, key.userId);
      return deleteEndpoint(transaction.db, key);
    });
  }

  private async resubscribe({ userId, id }: EndpointKey, changes: EndpointChanges): Promise<void> {
    const seenAt = this.context.now();
    await this.context.database.write((transaction) => {
      announceEndpoints(this.context, transaction, userId);
      return updateEndpoint(transaction.db, { userId, id }, { ...changes, seenAt });
    });
  }

  private async update({ userId, id }: EndpointKey, changes: EndpointChanges): Promise<void> {
    const seenAt = this.context.now();
    await this.context.database.write(({ db }) => updateEndpoint(db, { userId, id }, { ...changes, seenAt }));
  }
}
