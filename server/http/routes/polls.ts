import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { idParams, pollOptions } from '../../../src/protocol/chat-schemas.ts';
import { Path } from '../../../src/protocol/paths.ts';
import type { PollReply } from '../../../src/protocol/wire.ts';
import { noSubscription } from '../../services/endpoints.ts';
import type { EndpointKey } from '../../storage/endpoints.ts';
import { callerOf } from '../callers.ts';
import { endpointKeyOf } from '../endpoint-key.ts';
import { presentEvent } from '../presenters/events.ts';
import type { RouteContext } from '../route-context.ts';

const pollParams = idParams.extend({ subscription: idParams.shape.id });

export function cursorPollUrl(base: string, endpoint: EndpointKey, cursor: number): string {
  return `${base}${Path.EndpointsV2}/${endpoint.id}/subscriptions/0/poll?cursor=${cursor}`;
}

export function pollRoutes(app: FastifyInstance, { services, site, now }: RouteContext): void {
  async function poll(request: FastifyRequest, reply: FastifyReply): Promise<PollReply> {
    const endpoint = endpointKeyOf(request);
    if (pollParams.parse(request.params).subscription !== '0') throw noSubscription();
    // Our widget uses the body, because a URL that changed with each poll would need a preflight each time.
    const options = pollOptions.parse(Object.assign({}, request.query, request.body));
    const gone = new AbortController();
    reply.raw.once('close', () => gone.abort());
    if (request.socket.destroyed) gone.abort();
    const { events, cursor, takesMessageUpdates } = await services.longPoll.poll({
      endpoint,
      sessionId: callerOf(request).sessionId,
      cursor: options.ackId ?? options.cursor,
      waitMs: options.wait * 1000,
      signal: gone.signal,
    });
    const base = site.baseUrl(request);
    return {
      eventMessages: events.map((event) => presentEvent(base, event, takesMessageUpdates, now())),
      cursor,
    };
  }

  app.post(`${Path.Endpoints}/:id/subscriptions/:subscription/poll`, poll);

  // A HEAD would take events and show none.
  app.get(
    `${Path.EndpointsV2}/:id/subscriptions/:subscription/poll`,
    { exposeHeadRoute: false },
    async (request, reply) => {
      const { eventMessages, cursor } = await poll(request, reply);
      const next = cursorPollUrl(site.baseUrl(request), endpointKeyOf(request), cursor);
      return eventMessages.length > 0 ? { next, eventMessages } : { next };
    },
  );
}
