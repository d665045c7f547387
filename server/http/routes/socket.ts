import type { FastifyInstance } from 'fastify';
import type { Writable } from 'node:stream';
import type { WebSocket } from 'ws';
import { AppId, connectionPath, socketParams } from '../../../src/protocol/socket-schemas.ts';
import { MESSAGING_PATH, SocketPath } from '../../../src/protocol/socket.ts';
import type { Wire } from '../../services/push-socket.ts';
import type { SocketGrant } from '../../services/push-tickets.ts';
import { boundedSocket } from '../bounded-socket.ts';
import { presentFlatEvent } from '../presenters/flat-events.ts';
import { presentEvent } from '../presenters/events.ts';
import type { RouteContext } from '../route-context.ts';
import { routeUpgrades } from '../upgrades.ts';

export const HEALTH_PATH = '/v4/h';

/** Apart from the route, whose closures would keep the request alive for as long as the socket. */
function serve(
  { services, now }: RouteContext,
  grant: SocketGrant,
  base: string,
  webSocket: WebSocket,
  stream: Writable,
): void {
  const url = new URL(base + connectionPath(grant.connectionId)).pathname + MESSAGING_PATH.slice(1);
  const present: Wire['present'] = (event, { appId, takesMessageUpdates }) => {
    const body =
      appId === AppId.Flat
        ? presentFlatEvent(event, grant.userId)
        : presentEvent(base, event, takesMessageUpdates === 1, now());
    return body && { url, body: JSON.stringify(body) };
  };
  const socket = services.pushHub.open(grant, { present, ...boundedSocket(webSocket, stream) });
  webSocket.on('message', (data: Buffer, isBinary) => socket.receive(isBinary ? undefined : data.toString()));
  const count = (): boolean => socket.countFrame();
  webSocket.on('ping', count).on('pong', count);
}

/** The two steps of socket push that carry no token. */
export function socketRoutes(app: FastifyInstance, context: RouteContext): void {
  const { services, site } = context;
  const upgrade = routeUpgrades(app);

  app.post(HEALTH_PATH, () => ({}));

  app.get(`${SocketPath.Socket}/:sid`, async (request, reply) => {
    const grant = await services.pushTickets.redeem(socketParams.parse(request.params).sid);
    services.pushHub.admit(grant.userId);
    upgrade(request, reply, (webSocket) =>
      serve(context, grant, site.baseUrl(request), webSocket, request.socket),
    );
  });
}
