import type { FastifyInstance } from 'fastify';
import {
  callParams,
  leaveQuery,
  legBody,
  legParams,
  signalsBody,
  startBody,
} from '../../../src/protocol/call-schemas.ts';
import { CALLS_PATH } from '../../../src/protocol/call-wire.ts';
import { callerOf } from '../callers.ts';
import type { RouteContext } from '../route-context.ts';

const CALL = `${CALLS_PATH}/:callId`;
const LEG = `${CALL}/legs/:legId`;

export function callRoutes(app: FastifyInstance, { services: { calls } }: RouteContext): void {
  app.get(CALLS_PATH, async (request) => ({ calls: await calls.list(callerOf(request).user) }));

  app.post(CALLS_PATH, (request) =>
    calls.start(callerOf(request).user, startBody.parse(request.body), request.ip),
  );

  app.get(CALL, (request) => calls.get(callerOf(request).user, callParams.parse(request.params).callId));

  app.post(`${CALL}/decline`, (request) =>
    calls.decline(callerOf(request).user, callParams.parse(request.params).callId),
  );

  app.post(LEG, (request) =>
    calls.accept(
      callerOf(request).user,
      legParams.parse(request.params),
      legBody.parse(request.body).sending,
    ),
  );

  app.put(LEG, (request) =>
    calls.heartbeat(
      callerOf(request).user,
      legParams.parse(request.params),
      legBody.parse(request.body).sending,
    ),
  );

  app.delete(LEG, (request) =>
    calls.leave(
      callerOf(request).user,
      legParams.parse(request.params),
      leaveQuery.parse(request.query).reason,
    ),
  );

  // A browser asks leave once for each address, so at the leg's own no preflight holds up the first signal.
  app.patch(LEG, async (request) => {
    await calls.signal(
      callerOf(request).user,
      legParams.parse(request.params),
      signalsBody.parse(request.body),
    );
    return {};
  });
}
