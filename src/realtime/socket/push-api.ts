import type { AuthorizedHttp } from '../../api/authorized-http.ts';
import { CLIENT_VERSION, type Call } from '../../api/http-client.ts';
import { SocketPath, type Allocation, type RegistrationReply } from '../../protocol/socket.ts';
import { RequestFailure } from '../../rules/failure.ts';
import { REGISTRATION_TTL_S } from './timers.ts';

/**
 * The HTTP calls around one endpoint's socket. They all go to the configured server, whatever hosts an
 * allocation names, so the token goes nowhere else.
 */
export class PushApi {
  /** New with each allocation, so a request that arrives late cannot undo a later one's registration. */
  private endpointId = '';

  constructor(
    private readonly http: AuthorizedHttp,
    private readonly newId: () => string,
    private readonly timeoutMs: () => number,
  ) {}

  /** Throws once the sign-in has ended. */
  assertToken(): void {
    this.http.credentials.ended.throwIfAborted();
  }

  async allocate(signal: AbortSignal): Promise<Allocation> {
    this.endpointId = this.newId();
    const query = { epid: this.endpointId };
    const allocation = await this.call<Allocation | undefined>(SocketPath.Allocate, {
      method: 'POST',
      query,
      signal,
    });
    if (!allocation?.connectparams) throw new RequestFailure(0, 'The allocation is not JSON');
    return allocation;
  }

  /** Resolves to the socket's session id. */
  async handshake(allocation: Allocation, signal: AbortSignal): Promise<string> {
    const reply = await this.call<string>(SocketPath.Handshake, {
      query: this.parameters(allocation),
      signal,
    });
    return reply.slice(0, reply.indexOf(':'));
  }

  socketUrl(allocation: Allocation, sid: string): string {
    const query = new URLSearchParams(this.parameters(allocation));
    return `${this.http.server.replace(/^http/, 'ws')}${SocketPath.Socket}/${sid}?${query}`;
  }

  register({ surl }: Allocation, cursor: number, signal: AbortSignal): Promise<RegistrationReply> {
    const body = {
      clientDescription: {
        appId: 'swc',
        aesKey: '',
        languageId: 'en-US',
        platform: 'web',
        templateKey: 'swc',
        platformUIVersion: CLIENT_VERSION,
      },
      registrationId: this.endpointId,
      nodeId: '',
      transports: { TROUTER: [{ context: '', path: surl, ttl: REGISTRATION_TTL_S }] },
      cursor,
    };
    return this.call(SocketPath.Registrations, { method: 'POST', body, signal });
  }

  unregister(signal: AbortSignal): Promise<unknown> {
    return this.call(`${SocketPath.Registrations}/${this.endpointId}`, { method: 'DELETE', signal });
  }

  checkHealth({ healthUrl }: Allocation, signal: AbortSignal): Promise<unknown> {
    return this.call(healthUrl.slice(healthUrl.lastIndexOf('/v4/')), { method: 'POST', signal });
  }

  private parameters({ connectparams, ccid }: Allocation): Record<string, string> {
    return { ...connectparams, v: 'v4', epid: this.endpointId, ccid };
  }

  private async call<T>(path: string, call: Call): Promise<T> {
    return (await this.http.request<T>(path, { ...call, retries: 0, timeoutMs: this.timeoutMs() })).body;
  }
}
