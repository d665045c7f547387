import type { AuthorizedHttp } from '../authorized-http.ts';
import type { Call } from '../http-client.ts';

/** Makes a request whose reply says nothing but that it worked. */
export type Act = (method: Call['method'], path: string, call?: Call) => Promise<void>;

export function actor(http: AuthorizedHttp): Act {
  return async (method, path, call) => {
    await http.request(path, { ...call, method });
  };
}

/** A property is named twice: in the query, and as the body's one key. */
export function property(name: string, value: unknown): Call {
  return { query: { name }, body: { [name]: value } };
}
