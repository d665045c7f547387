import type { SignInApi } from '../api/sign-in.ts';
import type { Clock } from '../platform/clock.ts';
import { asFailure } from '../rules/failure.ts';
import { problemOf, type Problem } from '../rules/problem.ts';
import type { Identity } from '../rules/sign-in-machine.ts';

export interface SignInOptions {
  token?: string;
  tokenProvider?: () => Promise<string>;
  refusesGuests?: boolean;
}

export type IdentityResult = { identity: Identity } | { problem: Problem; isTransient: boolean };

const PROVIDER_TIMEOUT_MS = 20_000;

export function wantsGuest({ token, tokenProvider, refusesGuests }: SignInOptions): boolean {
  return !token && !tokenProvider && !refusesGuests;
}

async function ask(api: SignInApi, request: Promise<Identity>): Promise<IdentityResult> {
  try {
    return { identity: await request };
  } catch (error) {
    const failure = asFailure(error);
    if (failure.status === 401) return { problem: { kind: 'token-refused' }, isTransient: false };
    if (failure.status === 0 && (await api.isOriginRefused())) {
      return { problem: { kind: 'origin-refused' }, isTransient: false };
    }
    return { problem: problemOf(failure), isTransient: failure.isTransient || failure.status >= 500 };
  }
}

/** Rejects if the provider neither answers nor fails. */
function inTime(provider: () => Promise<string>, clock: Clock): Promise<string> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(PROVIDER_TIMEOUT_MS, () => reject(new Error('timeout')));
    Promise.resolve().then(provider).then(resolve, reject).finally(cancel);
  });
}

async function askProvider(api: SignInApi, provider: () => Promise<string>): Promise<IdentityResult> {
  let token: unknown;
  try {
    token = await provider();
  } catch (error) {
    const { status, message = String(error) }: { status?: unknown; message?: string } = Object(error);
    // A provider tells that the site's own sign-in is over by this status. Anything else may pass.
    return { problem: { kind: 'token-provider-failed', detail: message }, isTransient: status !== 401 };
  }
  return ask(api, api.withToken(typeof token === 'string' ? token.trim() : ''));
}

/** The page's token, then its provider, and only with neither a guest. `stale` is a token to be replaced. */
export async function findIdentity(
  api: SignInApi,
  clock: Clock,
  { token, tokenProvider, refusesGuests }: SignInOptions,
  stale: string | undefined,
): Promise<IdentityResult> {
  if (token && (stale === undefined || (stale !== token && !tokenProvider))) {
    const result = await ask(api, api.withToken(token));
    if ('identity' in result || result.problem.kind !== 'token-refused' || !tokenProvider) return result;
  }
  if (tokenProvider) {
    const result = await askProvider(api, () => inTime(tokenProvider, clock));
    // A good token can expire before the server sees it, if the device sleeps or is offline in between.
    const isRefused = 'problem' in result && result.problem.kind === 'token-refused';
    return isRefused ? askProvider(api, () => inTime(tokenProvider, clock)) : result;
  }
  if (token) return { problem: { kind: 'token-refused' }, isTransient: false };
  if (refusesGuests) return { problem: { kind: 'sign-in-needed' }, isTransient: false };
  return ask(api, api.guest(stale));
}
