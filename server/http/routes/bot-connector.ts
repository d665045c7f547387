import type { FastifyInstance } from 'fastify';
import { botActivity } from '../../../src/protocol/activity-schema.ts';
import { idParams } from '../../../src/protocol/chat-schemas.ts';
import type { RouteContext } from '../route-context.ts';

const connectorParams = idParams.extend({ secret: idParams.shape.id });

/** The part of the Bot Connector API that a bot calls to answer. */
export function botConnectorRoutes(app: FastifyInstance, { services: { botReplies } }: RouteContext): void {
  app.post('/bots/:secret/v3/conversations/:id/activities/:replyToId?', async (request) => {
    const { secret, id } = connectorParams.parse(request.params);
    const seat = await botReplies.identify(secret, id);
    return { id: await botReplies.accept(seat, botActivity.parse(request.body)) };
  });
}
