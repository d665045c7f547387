import cookie from '@fastify/cookie';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { passwordSignInBody } from '../../../src/protocol/account-schemas.ts';
import { IDLE_LIFETIME_MS, type IssuedToken, type RenewableSession } from '../../services/sessions.ts';
import type { RouteContext } from '../route-context.ts';

const COOKIE = 'swc_inbox';
// Cookies ignore ports, so without this any other page on the host could ask for the token.
const OPTIONS = { config: { audience: 'own-origin' } } as const;

/** The inbox keeps its secret in a cookie that scripts cannot read, and trades it for tokens. */
export async function inboxRoutes(app: FastifyInstance, { services, site }: RouteContext): Promise<void> {
  await app.register(cookie);

  function grant(request: FastifyRequest, reply: FastifyReply, session: RenewableSession): IssuedToken {
    const inbox = new URL(`${site.baseUrl(request)}/inbox`);
    reply.header('cache-control', 'no-store').setCookie(COOKIE, session.secret, {
      httpOnly: true,
      sameSite: 'strict',
      secure: inbox.protocol === 'https:',
      path: inbox.pathname,
      maxAge: IDLE_LIFETIME_MS / 1000,
    });
    return { token: session.token, expiresIn: session.expiresIn };
  }

  app.post('/inbox/session', OPTIONS, async (request, reply) => {
    const { name, password } = passwordSignInBody.parse(request.body);
    return grant(request, reply, await services.passwordSignIn.signIn(name, password, request.ip));
  });

  app.post('/inbox/token', OPTIONS, async (request, reply) =>
    grant(request, reply, await services.passwordSignIn.resume(request.cookies[COOKIE] ?? '')),
  );
}
