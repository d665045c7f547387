import { RequestFailure } from '../rules/failure.ts';
import type { Call, HttpClient, Reply } from './http-client.ts';

/** One signed-in user's token, kept fresh. */
export interface Credentials {
  token(): string;
  /** Resolves once it is certain that the page still means this user, or `ended` has aborted. */
  confirm(): Promise<void>;
  /** Replaces a token that the server refused, or rejects. */
  replace(refused: string): Promise<void>;
  /** Tells that the server took the token. */
  accepted(): void;
  /** Aborts when this user's sign-in ends. */
  ended: AbortSignal;
}

/** The chat service has a header of its own for the token. */
export function tokenHeader(path: string, token: string): Record<string, string> {
  return /^\/v[12]\//.test(path) ? { Authentication: `skypetoken=${token}` } : { 'X-Skypetoken': token };
}

/** Requests on behalf of one user. They stop when that user's sign-in ends. */
export class AuthorizedHttp {
  private lastToken = '';

  constructor(
    private readonly http: HttpClient,
    readonly credentials: Credentials,
  ) {}

  get server(): string {
    return this.http.server;
  }

  /** A last word, which goes out even as the page closes or the sign-in ends. */
  parting(path: string, call: Call): Promise<unknown> {
    return this.http.request(path, { ...call, headers: tokenHeader(path, this.lastToken), keepalive: true });
  }

  async request<T>(path: string, call: Call = {}): Promise<Reply<T>> {
    const { credentials } = this;
    const signal = call.signal ? AbortSignal.any([call.signal, credentials.ended]) : credentials.ended;
    // This ends: after three refusals in a row the credentials give up.
    for (;;) {
      await credentials.confirm();
      signal.throwIfAborted();
      const token = (this.lastToken = credentials.token());
      try {
        const headers = { ...call.headers, ...tokenHeader(path, token) };
        const reply = await this.http.request<T>(path, { ...call, headers, signal });
        credentials.accepted();
        return reply;
      } catch (error) {
        if (!(error instanceof RequestFailure && error.status === 401)) throw error;
        await credentials.replace(token);
      }
    }
  }
}
