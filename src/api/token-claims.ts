import { identityKind } from '../rules/sign-in-machine.ts';

const DEFAULT_TOKEN_LIFETIME_MS = 86_400_000;

/** Only used to plan ahead. The server decides whether a token is good. */
export function claimsOf(token: string): {
  skypeid?: string;
  conv?: string;
  iss?: string;
  exp?: number;
  iat?: number;
} {
  try {
    const payload = token.split('.')[1] ?? '';
    return Object(JSON.parse(atob(payload.replaceAll('-', '+').replaceAll('_', '/'))));
  } catch {
    return {};
  }
}

/** An enterprise user's token, ours or their provider's, goes through the exchange. */
export function needsExchange(token: string): boolean {
  const { skypeid, conv, iss } = claimsOf(token);
  return !!iss || identityKind(`8:${skypeid}`, conv) === 'enterprise';
}

export function expiryOf(token: string, now: number): number {
  const { exp, iat } = claimsOf(token);
  if (typeof exp !== 'number' || typeof iat !== 'number') return now + DEFAULT_TOKEN_LIFETIME_MS;
  // A token that the server takes but that looks expired means that this device's clock is fast.
  return exp * 1000 > now ? exp * 1000 : now + (exp - iat) * 1000;
}
