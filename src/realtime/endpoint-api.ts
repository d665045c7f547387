import type { AuthorizedHttp } from '../api/authorized-http.ts';
import type { Call } from '../api/http-client.ts';
import type { Clock } from '../platform/clock.ts';
import type { Shelf } from '../platform/shelf.ts';
import { parseHeaderPairs } from '../protocol/header-pairs.ts';
import { Path } from '../protocol/paths.ts';
import {
  ACTIVE_TIMEOUT_S,
  MESSAGE_PROPERTIES_FEATURE,
  WIDGET_RESOURCES,
  type PollReply,
  type SubscriptionReply,
} from '../protocol/wire.ts';

const CACHE_KEY = 'endpoint';
const CACHE_LIFETIME_MS = 10 * 60 * 1000;
/** How long an answer may take, beyond the time for which the server was asked to hold it. */
const ANSWER_TIMEOUT_MS = 10_000;

/** The calls of the long-poll cycle. None is retried here: the cycle has its own rules for that. */
export class EndpointApi {
  private registrationToken = '';

  constructor(
    private readonly http: AuthorizedHttp,
    private readonly clock: Clock,
    private readonly cache: Shelf,
  ) {}

  /** Updates this tab's recent endpoint if it has one, and otherwise creates one. */
  async register(signal: AbortSignal): Promise<void> {
    const cached = this.cache.get<{ id: string; expiresAt: number }>(CACHE_KEY);
    const id = cached && cached.expiresAt > this.clock.now() ? cached.id : undefined;
    const { headers } = await this.http.request(
      id ? `${Path.Endpoints}/${encodeURIComponent(id)}` : Path.Endpoints,
      {
        method: id ? 'PUT' : 'POST',
        body: { endpointFeatures: `Agent,${MESSAGE_PROPERTIES_FEATURE}` },
        retries: 0,
        timeoutMs: ANSWER_TIMEOUT_MS,
        signal,
      },
    );
    const pairs = parseHeaderPairs(headers.get('set-registrationtoken') ?? '');
    this.registrationToken = pairs.get('registrationtoken') ?? '';
    this.cache.set(CACHE_KEY, {
      id: pairs.get('endpointid'),
      expiresAt: this.clock.now() + CACHE_LIFETIME_MS,
    });
  }

  forget(): void {
    this.cache.set(CACHE_KEY, undefined);
  }

  subscribe(cursor: number, signal: AbortSignal): Promise<SubscriptionReply> {
    const body = { channelType: 'HttpLongPoll', interestedResources: WIDGET_RESOURCES, cursor };
    return this.post('/subscriptions', { body, signal });
  }

  poll(ackId: number, waitS: number, signal: AbortSignal): Promise<PollReply> {
    const timeoutMs = waitS * 1000 + ANSWER_TIMEOUT_MS;
    return this.post('/subscriptions/0/poll', { body: { ackId, wait: waitS }, timeoutMs, signal });
  }

  markActive(): Promise<unknown> {
    return this.post('/active', { body: { timeout: ACTIVE_TIMEOUT_S } });
  }

  private async post<T>(path: string, call: Call): Promise<T> {
    const headers = { RegistrationToken: `registrationToken=${this.registrationToken}` };
    const defaults = { method: 'POST', headers, retries: 0, timeoutMs: ANSWER_TIMEOUT_MS } as const;
    return (await this.http.request<T>(`${Path.Endpoints}/SELF${path}`, { ...defaults, ...call })).body;
  }
}
