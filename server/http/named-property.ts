import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { nameQuery } from '../../src/protocol/chat-schemas.ts';
import { withLowerCaseKeys } from '../../src/protocol/fields.ts';
import { Refusal } from '../services/refusal.ts';

const anyObject = withLowerCaseKeys(z.record(z.string(), z.unknown()));

/** For `…/properties?name=K` with a body of `{K: value}`: which of `known` it names, in any letter case, and the value. */
export function namedProperty<Name extends string>(request: FastifyRequest, known: Name[]): [Name, unknown] {
  const { name: asked } = nameQuery.parse(request.query);
  const name = known.find((candidate) => candidate.toLowerCase() === asked);
  if (!name) throw new Refusal(400, `name: expected one of ${known.join(', ')}.`);
  return [name, anyObject.parse(request.body)[asked]];
}

export function checkedProperty<Schemas extends Record<string, z.ZodType>>(
  request: FastifyRequest,
  schemas: Schemas,
): [keyof Schemas & string, z.infer<Schemas[keyof Schemas]>] {
  const [name, given] = namedProperty(request, Object.keys(schemas));
  const { data, error } = (schemas[name] as Schemas[keyof Schemas]).safeParse(given);
  if (error) throw new Refusal(400, `${name}: ${error.issues[0]?.message}`);
  return [name, data];
}
