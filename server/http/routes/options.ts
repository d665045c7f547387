import type { FastifyInstance } from 'fastify';
import { ServicePath } from '../../../src/protocol/paths.ts';
import { optionBody, optionParams, optionsBody, optionsQuery } from '../../../src/protocol/people-schemas.ts';
import { callerOf } from '../callers.ts';
import type { RouteContext } from '../route-context.ts';

const OPTION = `${ServicePath.Options}/:name`;

export function optionRoutes(app: FastifyInstance, { services: { userOptions } }: RouteContext): void {
  app.get(ServicePath.Options, async (request) => ({
    options: await userOptions.get(callerOf(request).user, optionsQuery.parse(request.query).names),
  }));

  app.get(OPTION, async (request) => {
    const { name } = optionParams.parse(request.params);
    const [option = { name, value: null }] = await userOptions.get(callerOf(request).user, [name]);
    return option;
  });

  app.put(OPTION, async (request, reply) => {
    const option = {
      name: optionParams.parse(request.params).name,
      value: optionBody.parse(request.body).value,
    };
    await userOptions.set(callerOf(request).user, [option]);
    return reply.code(202).send({});
  });

  app.post(ServicePath.Options, async (request, reply) => {
    await userOptions.set(callerOf(request).user, optionsBody.parse(request.body).options);
    return reply.code(202).send({});
  });
}
