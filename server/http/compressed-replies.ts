import type { FastifyReply, FastifyRequest } from 'fastify';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/** A shorter reply fits in one packet as it is. */
const LEAST_CHARACTERS = 1400;
const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))/i;

async function compress(request: FastifyRequest, reply: FastifyReply, body: unknown): Promise<unknown> {
  if (typeof body !== 'string' || body.length < LEAST_CHARACTERS) return body;
  reply.header('vary', 'Origin, Accept-Encoding');
  if (!TAKES_GZIP.test(request.headers['accept-encoding'] ?? '')) return body;
  reply.header('content-encoding', 'gzip');
  return promisify(gzip)(body);
}

/** Options for a route with long replies. Not for a reply with a secret, which its size could betray. */
export const COMPRESSED = { onSend: compress };
