import type { FastifyInstance } from 'fastify';
import {
  connectionPath,
  handshakeQuery,
  registrationBody,
  registrationParams,
} from '../../../src/protocol/socket-schemas.ts';
import { SocketPath, type Allocation, type RegistrationReply } from '../../../src/protocol/socket.ts';
import { SILENCE_LIMIT_S } from '../../services/push-socket.ts';
import { ALLOCATION_LIFETIME_S } from '../../services/push-tickets.ts';
import { callerOf } from '../callers.ts';
import type { RouteContext } from '../route-context.ts';
import { HEALTH_PATH } from './socket.ts';

const REGISTRATION_PATHS = [SocketPath.Registrations, '/registrar/prod/V2/registrations'];

/** The steps before and after the socket opens. */
export function pushRoutes(app: FastifyInstance, { services, site }: RouteContext): void {
  const { pushHub, pushRegistrar, pushTickets } = services;

  app.get('/chat/config/realTimeNotifications', (request) => ({
    trouterServiceUrl: site.baseUrl(request),
    registrarServiceUrl: `${site.baseUrl(request)}/registrar`,
    cloudType: 'Public',
  }));

  app.post(SocketPath.Allocate, async (request): Promise<Allocation> => {
    const base = site.baseUrl(request);
    const { connectionId: id, expiresAtS, signature } = await pushTickets.allocate(callerOf(request));
    return {
      id,
      ccid: id,
      socketio: `${base}/`,
      url: base + connectionPath(id),
      surl: base + connectionPath(id),
      ttl: String(ALLOCATION_LIFETIME_S),
      healthUrl: base + HEALTH_PATH,
      connectparams: { sr: id, se: String(expiresAtS * 1000), sig: signature },
    };
  });

  app.get(SocketPath.Handshake, async (request) => {
    const caller = callerOf(request);
    // A browser cannot read why an upgrade was refused, so it is told here.
    pushHub.admit(caller.user.id);
    const socketId = await pushTickets.handshake(caller, handshakeQuery.parse(request.query).sig);
    return `${socketId}:${SILENCE_LIMIT_S}:${SILENCE_LIMIT_S}:websocket`;
  });

  for (const path of REGISTRATION_PATHS) {
    app.post(path, async (request, reply): Promise<RegistrationReply> => {
      const registration = registrationBody.parse(request.body);
      const cursor = await pushRegistrar.register(callerOf(request).user.id, registration);
      reply.code(202);
      return { cursor };
    });

    app.delete(`${path}/:id`, async (request) => {
      const { id } = registrationParams.parse(request.params);
      await pushRegistrar.unregister({ userId: callerOf(request).user.id, id });
      return {};
    });
  }
}
