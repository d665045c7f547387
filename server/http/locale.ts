import type { FastifyRequest } from 'fastify';
import { parseHeaderPairs } from '../../src/protocol/header-pairs.ts';

/** The client's own word for it, or else the browser's first choice. */
export function localeOf({ headers }: FastifyRequest): string | undefined {
  const given =
    parseHeaderPairs(String(headers.clientinfo)).get('lcid') ?? headers['accept-language']?.split(/[,;]/)[0];
  try {
    return Intl.getCanonicalLocales(given?.trim().slice(0, 35).replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}
