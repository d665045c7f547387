import type { RequestFailure } from './failure.ts';

/** Something that the visitor or the site's developer should be told. The views put it into words. */
export type Problem =
  | { kind: 'unreachable' | 'origin-refused' | 'token-refused' | 'service-unavailable' }
  | { kind: 'sign-in-needed' | 'no-conversation' | 'empty-message' | 'too-long' }
  | { kind: 'unknown-bot' | 'unknown-person' | 'closed-to-guests'; name: string }
  | { kind: 'token-provider-failed'; detail: string }
  | { kind: 'refused'; status: number; detail: string };

/** An HTTP error's code is its status plus this. */
const HTTP_CODES = 1000;

const CODES: Record<Exclude<Problem['kind'], 'refused'>, number> = {
  unreachable: HTTP_CODES,
  'empty-message': HTTP_CODES + 400,
  'too-long': HTTP_CODES + 400,
  'token-refused': HTTP_CODES + 401,
  'token-provider-failed': HTTP_CODES + 401,
  'sign-in-needed': HTTP_CODES + 401,
  'origin-refused': HTTP_CODES + 403,
  'closed-to-guests': HTTP_CODES + 403,
  'service-unavailable': HTTP_CODES + 503,
  'no-conversation': 10_501,
  'unknown-person': 100_001,
  'unknown-bot': 105_001,
};

export function problemCode(problem: Problem): number {
  return problem.kind === 'refused' ? HTTP_CODES + problem.status : CODES[problem.kind];
}

export function problemOf({ status, message }: RequestFailure): Problem {
  return status === 0 ? { kind: 'unreachable' } : { kind: 'refused', status, detail: message };
}
