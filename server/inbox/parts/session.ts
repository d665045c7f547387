/** `status` is 0 when no answer came. The elements give up on 401 and retry anything else. */
export class SessionError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const REQUEST_TIMEOUT_MS = 15_000;

export function isSessionOver(error: unknown): boolean {
  return error instanceof SessionError && error.status === 401;
}

async function post(path: string, body: object): Promise<string> {
  const response = await fetch(path, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
  }).catch(() => {
    throw new SessionError(0, 'The server cannot be reached.');
  });
  // A proxy's error page is not JSON.
  const reply: { token?: string; message?: string } | null = await response.json().catch(() => null);
  if (response.ok && reply?.token) return reply.token;
  throw new SessionError(
    response.status,
    reply?.message ?? `The server is not available (${response.status}).`,
  );
}

/** Sets the session's cookie. */
export async function beginSession(name: string, password: string): Promise<void> {
  await post('inbox/session', { name, password });
}

/** Trades the session's cookie for a chat token. */
export function fetchToken(): Promise<string> {
  return post('inbox/token', {});
}
