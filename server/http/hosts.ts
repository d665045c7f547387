import type { FastifyInstance } from 'fastify';
import { WireError } from '../../src/protocol/errors.ts';
import { Refusal } from '../services/refusal.ts';
import { isHost, type Site } from './site.ts';

/** Clients follow a redirect only here, so groups and the rest are served on either host. */
const CHAT_ROUTE = /^\/v[12]\/users\//;

/** Links in replies are built from `Host`, so it is checked first. A former host sends chat clients on. */
export function guardHosts(app: FastifyInstance, site: Site): void {
  let goodHost = 'localhost';
  app.addHook('onRequest', (request, reply, done) => {
    const { host = goodHost } = request.headers;
    if (host !== goodHost && !isHost(host)) return done(new Refusal(400, 'The Host header is not a host.'));
    goodHost = host;
    if (!site.hasMovedFrom(request) || !CHAT_ROUTE.test(request.routeOptions.url ?? '')) return done();
    reply.header('cache-control', 'no-store').header('location', site.baseUrl(request) + request.url);
    done(new Refusal(404, 'The server has moved. Follow the Location header.', WireError.Moved));
  });
}
