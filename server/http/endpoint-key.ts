import type { FastifyRequest } from 'fastify';
import { idParams } from '../../src/protocol/chat-schemas.ts';
import { parseGuid } from '../../src/rules/ids.ts';
import { noEndpoint } from '../services/endpoints.ts';
import type { EndpointKey } from '../storage/endpoints.ts';
import { callerOf } from './callers.ts';

/** The endpoint that the path names. `SELF` is the one that the registration token belongs to. */
export function endpointKeyOf(request: FastifyRequest): EndpointKey {
  const { user, endpointId } = callerOf(request);
  const named = idParams.parse(request.params).id;
  const id = named.toUpperCase() === 'SELF' ? endpointId : parseGuid(named);
  if (!id) throw noEndpoint();
  return { userId: user.id, id };
}
