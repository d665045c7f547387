import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { CAPS } from '../services/limit-table.ts';
import { Refusal } from '../services/refusal.ts';

/**
 * Node hands every request with an `Upgrade` header to the upgrade listener, without its body. Some HTTP
 * clients offer `h2c` on each call, so only a WebSocket counts as an upgrade here.
 */
export class WebSocketAwareRequest extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.method === 'GET' && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

/** A closure would keep the request alive for as long as the socket. */
function destroy(this: Socket): void {
  this.destroy();
}

/** Takes over a request's connection. `use` is called at once, unless the client has gone. */
export type Upgrade = (
  request: FastifyRequest,
  reply: FastifyReply,
  use: (socket: WebSocket) => void,
) => void;

/** Sends upgrades through the router, so that they meet the same checks and errors as any request. */
export function routeUpgrades(app: FastifyInstance): Upgrade {
  const sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: CAPS.frameBytes,
    autoPong: false,
  });
  const heads = new WeakMap<IncomingMessage, Buffer>();
  // With a listener, ws reports a faulty handshake instead of answering it in its own words.
  sockets.on('wsClientError', (error) => {
    throw new Refusal(400, `${error.message}.`);
  });

  app.server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
    heads.set(request, head);
    socket.on('error', destroy);
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    response.once('finish', () => socket.destroySoon());
    try {
      response.assignSocket(socket);
    } catch {
      // The upgrade was pipelined behind a request that is still being answered.
      return void socket.destroy();
    }
    app.routing(request, response);
  });

  return ({ raw }, reply, use) => {
    const head = heads.get(raw);
    if (!head) throw new Refusal(426, 'This address takes only a WebSocket.');
    sockets.handleUpgrade(raw, raw.socket, head, use);
    reply.hijack().raw.detachSocket(raw.socket);
  };
}
