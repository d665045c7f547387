import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { EnterprisePath } from '../../src/protocol/enterprise-wire.ts';
import { MediaPath } from '../../src/protocol/object-wire.ts';
import { Path } from '../../src/protocol/paths.ts';
import { CONTINUATION_HEADER } from '../../src/protocol/people-wire.ts';
import { Refusal } from '../services/refusal.ts';
import type { Site } from './site.ts';

/** Who may call a route from a page. Unless a route says otherwise, it is the allowed origins. */
export type Audience = 'any-origin' | 'own-origin';

declare module 'fastify' {
  interface FastifyContextConfig {
    audience?: Audience;
  }
}

const METHODS = 'GET, POST, PUT, PATCH, DELETE';
const EXPOSED_HEADERS = `Location, Set-RegistrationToken, Retry-After, ETag, Content-Disposition, Content-Range, ${CONTINUATION_HEADER}`;
const PREFLIGHT_LIFETIME_S = 7200;

/** A page on another origin needs leave to keep these routes' cookies. */
const COOKIE_PATHS = [MediaPath.TokenAuth, EnterprisePath.ImageAuth];

function refusedOrigin({ headers: { origin } }: FastifyRequest): Refusal {
  return new Refusal(403, `The origin ${origin} may not use this server. Add it to --allow-origin.`);
}

function letPageRead({ headers: { origin }, url }: FastifyRequest, reply: FastifyReply): void {
  if (origin === undefined) return;
  reply
    .header('access-control-allow-origin', origin)
    .header('access-control-expose-headers', EXPOSED_HEADERS);
  if (COOKIE_PATHS.some((path) => url.startsWith(path)))
    reply.header('access-control-allow-credentials', 'true');
}

function answerPreflight({ headers }: FastifyRequest, reply: FastifyReply): void {
  if (!headers.origin || !headers['access-control-request-method'])
    throw new Refusal(400, 'OPTIONS is only for a page’s preflight request.');
  const wanted = headers['access-control-request-headers'];
  if (wanted) reply.header('access-control-allow-headers', wanted);
  void reply
    .code(204)
    .header('vary', 'Origin, Access-Control-Request-Headers')
    .header('access-control-allow-methods', METHODS)
    .header('access-control-max-age', PREFLIGHT_LIFETIME_S)
    // Without it, some versions of Safari are said to wait for a body.
    .header('content-length', 0)
    .send();
}

/** Not by @fastify/cors: with a choice for each request, on Node 20 it made a quarter of the old heap's garbage. */
export function guardOrigins(app: FastifyInstance, site: Site): void {
  app.addHook('onRequest', (request, reply, done) => {
    const { audience } = request.routeOptions.config;
    reply.header('vary', 'Origin');
    if (audience === 'any-origin') reply.header('access-control-allow-origin', '*');
    if (audience === 'own-origin' && !site.isOwnOrigin(request))
      return done(new Refusal(403, 'Only this server’s own pages may call this route.'));
    if (audience) return done();
    // CORS only hides a reply; a refused page's request must not run at all.
    if (!site.allows(request)) return done(refusedOrigin(request));
    letPageRead(request, reply);
    // Before any limit or redirect, whose refusal a page could not read here.
    if (request.method === 'OPTIONS') answerPreflight(request, reply);
    else done();
  });

  // The hook answers. This names preflights in the log and the metrics.
  app.options('*', () => undefined);

  app.get(Path.OriginCheck, { config: { audience: 'any-origin' } }, (request, reply) => {
    reply.header('cache-control', 'no-store');
    if (!site.allows(request)) {
      const isFramesOnly = site.listsForFrames(request.headers.origin ?? '');
      throw isFramesOnly ? new Refusal(409, 'This origin may use frames only.') : refusedOrigin(request);
    }
    return { trustedOrigins: site.trustedOrigins, imageHosts: site.imageHosts };
  });
}
