import type { FastifyInstance } from 'fastify';
import { Path } from '../../../src/protocol/paths.ts';
import { callerOf } from '../callers.ts';
import { presentSelf } from '../presenters.ts';
import type { RouteContext } from '../route-context.ts';

export function selfRoutes(app: FastifyInstance, { services }: RouteContext): void {
  app.get(Path.SelfProfile, (request) => presentSelf(callerOf(request).user));

  app.get('/v1/users/ME/properties', (request) => ({
    primaryMemberName: presentSelf(callerOf(request).user).username,
  }));

  app.post(Path.SignOut, (request) => services.sessions.signOut(callerOf(request)).then(() => ({})));
}
