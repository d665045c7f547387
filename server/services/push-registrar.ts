import { randomUUID } from 'node:crypto';
import { AppId, type Registration } from '../../src/protocol/socket-schemas.ts';
import { Resource, WIDGET_RESOURCES } from '../../src/protocol/wire.ts';
import {
  findEndpoint,
  makeRoomForEndpoint,
  saveEndpoint,
  updateEndpoint,
  type EndpointKey,
} from '../storage/endpoints.ts';
import type { Context } from './context.ts';
import { announceEndpoints, MAX_ENDPOINTS_PER_USER } from './endpoints.ts';
import { startingCursor } from './event-log.ts';
import type { PushHub } from './push-hub.ts';

/** For a client that has not subscribed to anything of its own choosing. */
const USUAL_RESOURCES = [Resource.Messages, Resource.Properties, Resource.Threads];
const UNREGISTERED = { connectionId: null, deliveryId: null };

/** Points an endpoint at a connection. The socket may be on another node: it reads this from the database. */
export class PushRegistrar {
  constructor(
    private readonly context: Context,
    private readonly hub: PushHub,
  ) {}

  /** Returns where delivery starts. */
  async register(userId: string, registration: Registration): Promise<number> {
    const { endpointId: id, connectionId, appId, cursor: wanted } = registration;
    if (wanted === undefined) await this.hub.saveProgress(userId);
    return this.context.database.write(async (transaction) => {
      const { db } = transaction;
      announceEndpoints(this.context, transaction, userId, { connectionId, endpointId: id });
      const earlier = await findEndpoint(db, { userId, id });
      const resumed = wanted === undefined && earlier?.resources ? earlier.cursor : undefined;
      const start = await startingCursor(db, userId, wanted ?? resumed);
      const isRenewal = resumed !== undefined && earlier?.connectionId === connectionId;
      const isWidget = appId === AppId.Widget;
      await updateEndpoint(db, { userId, connectionId }, UNREGISTERED);
      await makeRoomForEndpoint(db, { userId, id }, MAX_ENDPOINTS_PER_USER);
      await saveEndpoint(
        db,
        { userId, id },
        {
          connectionId,
          appId,
          deliveryId: isRenewal ? earlier.deliveryId : randomUUID(),
          // A stored cursor that has expired is left for the socket to find, so that it reports the loss.
          cursor: resumed ?? start,
          resources: isWidget
            ? JSON.stringify(WIDGET_RESOURCES)
            : (earlier?.resources ?? JSON.stringify(USUAL_RESOURCES)),
          takesMessageUpdates: isWidget ? 1 : (earlier?.takesMessageUpdates ?? 0),
          seenAt: this.context.now(),
        },
      );
      return start;
    });
  }

  async unregister(key: EndpointKey): Promise<void> {
    await this.hub.saveProgress(key.userId);
    await this.context.database.write((transaction) => {
      announceEndpoints(this.context, transaction, key.userId);
      return updateEndpoint(transaction.db, key, UNREGISTERED);
    });
  }
}
