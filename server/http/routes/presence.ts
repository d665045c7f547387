import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Path } from '../../../src/protocol/paths.ts';
import {
  endpointPresenceBody,
  otherParams,
  presenceQuery,
  statusBody,
  watchBody,
} from '../../../src/protocol/people-schemas.ts';
import type { WirePresence } from '../../../src/protocol/people-wire.ts';
import { callerOf } from '../callers.ts';
import { endpointKeyOf } from '../endpoint-key.ts';
import { presentPresence } from '../presenters/people.ts';
import type { RouteContext } from '../route-context.ts';

export function presenceRoutes(app: FastifyInstance, { services: { presence }, site }: RouteContext): void {
  async function lookUp(request: FastifyRequest, ids: string[]): Promise<WirePresence[]> {
    const events = await presence.lookUp(callerOf(request).user, ids, request.ip);
    return events.map((event) => presentPresence(site.baseUrl(request), event));
  }

  async function own(request: FastifyRequest): Promise<object> {
    const { id: userId } = callerOf(request).user;
    const [document] = await lookUp(request, [userId]);
    const endpointPresenceDocs = (await presence.endpointsOf(userId)).map(({ id, presenceDoc }) => ({
      ...JSON.parse(presenceDoc ?? '{}'),
      id: 'messagingService',
      type: 'EndpointPresenceDoc',
      link: `/v1/users/ME/endpoints/{${id}}/presenceDocs/messagingService`,
    }));
    return { ...document, endpointPresenceDocs };
  }

  app.get(Path.OwnPresence, own);

  app.get(Path.Presences, async (request) => {
    const documents = await lookUp(request, presenceQuery.parse(request.query).cmri);
    return { Responses: documents.map((Payload) => ({ Status: 200, Payload })) };
  });

  // Clients differ in what they name both documents.
  for (const name of ['messagingService', 'endpointMessagingService']) {
    app.put(Path.OwnPresence.replace(/\w+$/, name), async (request) => {
      await presence.choose(callerOf(request).user, statusBody.parse(request.body).status);
      return own(request);
    });

    app.put(`${Path.Endpoints}/:id/presenceDocs/${name}`, async (request) => {
      const document = endpointPresenceBody.parse(request.body);
      const { deviceType, type, typ } = document.publicInfo;
      const isDesktop = [deviceType, type, typ].some((value) => String(value).toLowerCase() === 'desktop');
      await presence.describeEndpoint(endpointKeyOf(request), document, isDesktop ? request.ip : null);
      return {};
    });
  }

  app.post(Path.Contacts, async (request, reply) => {
    await lookUp(
      request,
      watchBody.parse(request.body).contacts.map(({ id }) => id),
    );
    return reply.code(201).send({});
  });

  app.put(`${Path.Contacts}/:otherId`, (request) =>
    lookUp(request, [otherParams.parse(request.params).otherId]).then(() => ({})),
  );

  app.delete(`${Path.Contacts}/:otherId`, (request) => {
    presence.unwatch(callerOf(request).user, otherParams.parse(request.params).otherId);
    return {};
  });
}
