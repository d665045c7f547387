import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { randomUUID } from 'node:crypto';
import {
  activeBody,
  endpointBody,
  endpointPropertiesBody,
  endpointV2Body,
  resourcesBody,
  subscriptionBody,
} from '../../../src/protocol/chat-schemas.ts';
import { Path } from '../../../src/protocol/paths.ts';
import type { SubscriptionReply } from '../../../src/protocol/wire.ts';
import type { EndpointKey } from '../../storage/endpoints.ts';
import { callerOf, registrationHeader } from '../callers.ts';
import { endpointKeyOf } from '../endpoint-key.ts';
import type { RouteContext } from '../route-context.ts';
import { cursorPollUrl } from './polls.ts';

const ENDPOINT = `${Path.Endpoints}/:id`;

export function endpointRoutes(app: FastifyInstance, { services, site }: RouteContext): void {
  const { endpoints, sessions } = services;
  const link = (request: FastifyRequest, key: EndpointKey): string =>
    `${site.baseUrl(request)}${Path.Endpoints}/%7B${key.id}%7D`;

  async function register(
    request: FastifyRequest,
    reply: FastifyReply,
    key: EndpointKey,
  ): Promise<{ id: string }> {
    await endpoints.register(key, endpointBody.parse(request.body).endpointFeatures);
    reply.header('location', link(request, key));
    reply.header('set-registrationtoken', await registrationHeader(sessions, callerOf(request), key.id));
    return { id: `{${key.id}}` };
  }

  app.post(Path.Endpoints, (request, reply) =>
    register(request, reply.code(201), { userId: callerOf(request).user.id, id: randomUUID() }),
  );

  app.put(ENDPOINT, (request, reply) => register(request, reply, endpointKeyOf(request)));

  app.put(`${Path.EndpointsV2}/:id`, async (request, reply) => {
    const key = endpointKeyOf(request);
    const { subscriptions } = endpointV2Body.parse(request.body);
    const endpoint = await register(request, reply, key);
    const resources = subscriptions.flatMap((subscription) => subscription.interestedResources);
    const cursor = subscriptions.length > 0 ? await endpoints.subscribe(key, resources) : 0;
    return {
      ...endpoint,
      subscriptions: subscriptions.map(({ channelType, interestedResources }) =>
        channelType === 'httplongpoll'
          ? {
              channelType: 'HttpLongPoll',
              interestedResources,
              longPollUrl: cursorPollUrl(site.baseUrl(request), key, cursor),
            }
          : { channelType: 'TrouterPush', interestedResources },
      ),
    };
  });

  for (const path of [ENDPOINT, `${Path.EndpointsV2}/:id`]) {
    app.delete(path, (request) => endpoints.remove(endpointKeyOf(request)).then(() => ({})));
  }

  app.post(`${ENDPOINT}/active`, async (request, reply) => {
    await endpoints.markActive(endpointKeyOf(request), activeBody.parse(request.body).timeout);
    return reply.code(201).send({});
  });

  app.put(`${ENDPOINT}/properties`, async (request) => {
    const { supportsMessageProperties } = endpointPropertiesBody.parse(request.body);
    await endpoints.setTakesMessageUpdates(endpointKeyOf(request), supportsMessageProperties === 'true');
    return {};
  });

  app.post(`${ENDPOINT}/subscriptions`, async (request, reply): Promise<SubscriptionReply> => {
    const key = endpointKeyOf(request);
    const body = subscriptionBody.parse(request.body);
    const cursor = await endpoints.subscribe(key, body.interestedResources, body.cursor);
    reply.code(201).header('location', `${link(request, key)}/subscriptions/0`);
    return { id: 0, cursor };
  });

  app.put(`${ENDPOINT}/subscriptions/0`, async (request) => {
    await endpoints.setResources(
      endpointKeyOf(request),
      resourcesBody.parse(request.body).interestedResources,
    );
    return {};
  });

  app.delete(`${ENDPOINT}/subscriptions/0`, (request) =>
    endpoints.setResources(endpointKeyOf(request), null).then(() => ({})),
  );
}
