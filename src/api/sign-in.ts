import type { Cancel } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import { Path } from '../protocol/paths.ts';
import {
  SignInPath,
  type SignOutReply,
  type SilentLoginHint,
  type TokenReply,
} from '../protocol/sign-in-wire.ts';
import type { GuestReply, SelfProfile } from '../protocol/wire.ts';
import { DEFAULT_GUEST_NAME } from '../rules/display-name.ts';
import { asFailure, RequestFailure } from '../rules/failure.ts';
import { isGuestId } from '../rules/ids.ts';
import { identityKind, type Identity, type StoredIdentity } from '../rules/sign-in-machine.ts';
import { tokenHeader } from './authorized-http.ts';
import type { HttpClient } from './http-client.ts';
import { claimsOf, expiryOf, needsExchange } from './token-claims.ts';
import type { WindowSignIn } from './window-sign-in.ts';

export const ACCOUNT_KEY = 'account';
/** The id of an account whose session ran out, and whose drafts wait for it; or false after a sign-out. */
export const LAST_ACCOUNT_KEY = 'lastAccount';
const GUEST_KEY = 'guest';
const VERIFIED_KEY = 'verified';
export const SIGN_IN_TIMEOUT_MS = 20_000;

const guestKey = (tenant?: string): string => (tenant ? `${GUEST_KEY} ${tenant}` : GUEST_KEY);

/** Gets identities from the server, and remembers those with a secret for this origin's tabs and later visits. */
export class SignInApi {
  constructor(
    readonly http: HttpClient,
    readonly platform: Pick<Platform, 'clock' | 'shelf' | 'tabShelf' | 'tabs' | 'openPopup' | 'locale'>,
  ) {}

  /** The stored guest or visitor, renewed if its token has expired or is `stale`; or else a new one. */
  guest(stale?: string, tenantId?: string): Promise<Identity> {
    const request = async (secret?: string): Promise<StoredIdentity> => {
      if (tenantId)
        return this.adopt(await this.post(SignInPath.Visitor, secret ? { secret } : { tenantId }));
      const reply = await this.post<GuestReply & SilentLoginHint>(Path.Guests, {
        name: DEFAULT_GUEST_NAME,
        secret,
      });
      const tokens = { skypeToken: reply.SkypeToken, expiresIn: reply.expiresIn };
      return { ...this.adopt({ ...reply, tokens }), trySilentLogin: reply.trySilentLogin };
    };
    return this.kept(guestKey(tenantId), stale, (stored) =>
      request(stored?.secret).catch((error: unknown) => {
        // The guest was idle too long or was revoked, so the visitor starts afresh.
        if (stored && asFailure(error).status === 401) return request();
        throw error;
      }),
    );
  }

  /** The account that the popup gave, renewed likewise. One whose session has ended is forgotten. */
  account(stale?: string): Promise<Identity> {
    return this.kept(ACCOUNT_KEY, stale, async (stored) => {
      const isCurrent = (): boolean => this.storedAccount()?.secret === stored?.secret;
      try {
        const renewed = this.adopt(await this.post(SignInPath.Token, { secret: stored?.secret ?? '' }));
        const exchanged = renewed.tenantId ? await this.check(renewed.token) : renewed;
        // It must not be stored again after a sign-out, or over another user.
        if (!isCurrent()) throw new RequestFailure(0, 'The account has changed');
        return { ...stored, ...exchanged, expiresAt: renewed.expiresAt, secret: renewed.secret };
      } catch (error) {
        if (stored && isCurrent() && asFailure(error).status === 401) this.forget(stored.user.id, 'lapsed');
        throw error;
      }
    });
  }

  /** Asks the server whose token this is, unless this tab has asked already. The token itself is never stored. */
  async withToken(token: string): Promise<Identity> {
    if (!/^[!-~]+$/.test(token)) throw new RequestFailure(401, 'Not a token');
    const { clock, tabShelf } = this.platform;
    const verified = tabShelf.get<Identity & { tail: string }>(VERIFIED_KEY);
    if (verified?.kind && verified.tail === token.slice(-12))
      return { ...verified, token, expiresAt: expiryOf(token, clock.now()) };
    const identity = await this.check(token);
    // A site that renders its pages on the server switches user by loading another.
    const lastId = this.userIdOf(undefined) ?? identity.user.id;
    if (lastId !== identity.user.id && !isGuestId(lastId)) this.erase(lastId);
    const tail = identity.token.slice(-12);
    tabShelf.set(VERIFIED_KEY, { ...identity, tail, token: undefined, eventCursor: undefined });
    return identity;
  }

  async check(token: string): Promise<Identity> {
    if (needsExchange(token))
      return this.identityOf(
        await this.post(SignInPath.Authz, undefined, { Authorization: `Bearer ${token}` }),
      );
    const call = { headers: tokenHeader(Path.SelfProfile, token), timeoutMs: SIGN_IN_TIMEOUT_MS };
    const { body: profile } = await this.http.request<SelfProfile>(Path.SelfProfile, call);
    const now = this.platform.clock.now();
    return this.identityOf({
      profile,
      tokens: { skypeToken: token, expiresIn: (expiryOf(token, now) - now) / 1000 },
    });
  }

  async tenantOfLink(code: string): Promise<string | undefined> {
    const call = { timeoutMs: SIGN_IN_TIMEOUT_MS };
    return (await this.http.request<{ tenantId?: string }>(`${SignInPath.Links}/${code}`, call)).body
      .tenantId;
  }

  /** Null if the browser blocks it, and undefined where there are no windows. */
  openPopup(width: number, height: number): Window | null | undefined {
    return this.platform.openPopup?.(width, height);
  }

  async windows(): Promise<WindowSignIn> {
    return new (await import('./window-sign-in.ts')).WindowSignIn(this);
  }

  /** Whose token this claims to be, or with no token, whose this tab last checked. */
  userIdOf(token: string | undefined): string | undefined {
    if (token === undefined) return this.platform.tabShelf.get<Identity>(VERIFIED_KEY)?.user.id;
    const { skypeid } = claimsOf(token);
    return skypeid && `8:${skypeid}`;
  }

  forget(userId: string | undefined, how?: 'lapsed'): void {
    const { shelf, tabShelf } = this.platform;
    // Drafts wait for a user whose token has lapsed, but only until another comes.
    const awaited = how && userId === this.userIdOf(undefined) ? { user: { id: userId } } : undefined;
    if (!isGuestId(userId ?? '')) tabShelf.set(VERIFIED_KEY, awaited);
    if (userId && this.storedAccount()?.user.id === userId) shelf.set(LAST_ACCOUNT_KEY, how ? userId : false);
    for (const key of [ACCOUNT_KEY, ...this.guestKeys()])
      if (this.stored(key)?.user.id === userId) shelf.set(key, undefined);
  }

  /** Removes all that is stored under a user's id. */
  erase(userId: string): void {
    for (const shelf of [this.platform.shelf, this.platform.tabShelf]) shelf.section(userId).clear();
  }

  /** The user is signed out here even if the server cannot be told. Resolves to the provider's sign-out page, if any. */
  async revoke(token: string): Promise<string | undefined> {
    const call = { method: 'POST', headers: tokenHeader(Path.SignOut, token), retries: 1 } as const;
    const patience = new AbortController();
    const cancel = this.platform.clock.after(SIGN_IN_TIMEOUT_MS / 4, () => patience.abort());
    const reply = await this.http
      .request<SignOutReply>(Path.SignOut, { ...call, signal: patience.signal })
      .catch(() => undefined);
    cancel();
    return reply?.body.logoutUrl;
  }

  /** Tells of a guest that another tab has made, renewed or signed out. */
  watchGuest(listener: (guest: Identity | undefined) => void): Cancel {
    return this.platform.shelf.watch(GUEST_KEY, () => listener(this.storedGuest()));
  }

  /** `hasLeft` tells a sign-out from a session that ran out. */
  watchAccount(listener: (account: Identity | undefined, hasLeft: boolean) => void): Cancel {
    const { shelf } = this.platform;
    return shelf.watch(ACCOUNT_KEY, () => listener(this.storedAccount(), !shelf.get(LAST_ACCOUNT_KEY)));
  }

  originStatus(): Promise<number> {
    return this.http.originStatus();
  }

  storedGuest(tenantId?: string): StoredIdentity | undefined {
    return this.stored(guestKey(tenantId));
  }

  /** Also each tenant's visitor. */
  storedGuests(): StoredIdentity[] {
    return this.guestKeys().flatMap((key) => this.stored(key) ?? []);
  }

  storedAccount(): StoredIdentity | undefined {
    return this.stored(ACCOUNT_KEY);
  }

  store(key: string, identity: StoredIdentity): void {
    this.platform.shelf.set(key, { ...identity, eventCursor: undefined, trySilentLogin: undefined });
  }

  private guestKeys(): string[] {
    return this.platform.shelf.keys().filter((key) => key.startsWith(GUEST_KEY));
  }

  private stored(key: string): StoredIdentity | undefined {
    const stored = this.platform.shelf.get<StoredIdentity>(key);
    return stored?.user && stored.secret ? { ...stored, kind: identityKind(stored.user.id) } : undefined;
  }

  private async kept(
    key: string,
    stale: string | undefined,
    fetch: (stored: StoredIdentity | undefined) => Promise<StoredIdentity>,
  ): Promise<Identity> {
    const usable = (): Identity | undefined => {
      const stored = this.stored(key);
      return stored && stored.token !== stale && stored.expiresAt > this.platform.clock.now()
        ? stored
        : undefined;
    };
    const renew = async (): Promise<Identity> => {
      const identity = await fetch(this.stored(key));
      this.store(key, identity);
      return identity;
    };
    // Tabs that open together must not each make a guest.
    return (
      usable() ??
      this.platform.tabs.exclusive(`swc|${this.http.server}|${key}`, async () => usable() ?? renew())
    );
  }

  private async post<T = TokenReply>(
    path: string,
    body?: object,
    headers?: Record<string, string>,
  ): Promise<T> {
    return (
      await this.http.request<T>(path, { method: 'POST', body, headers, timeoutMs: SIGN_IN_TIMEOUT_MS })
    ).body;
  }

  private adopt(reply: TokenReply): StoredIdentity {
    return { ...this.identityOf(reply), secret: reply.secret ?? '' };
  }

  private identityOf({ tokens, profile, regionGtms, tenantId }: TokenReply): Identity {
    const id = `8:${profile.username}`;
    const conversationId = claimsOf(tokens.skypeToken).conv;
    return {
      kind: identityKind(id, conversationId),
      user: { id, displayName: profile.displayname, isGuest: isGuestId(id) },
      token: tokens.skypeToken,
      expiresAt: this.platform.clock.now() + tokens.expiresIn * 1000,
      eventCursor: profile.eventCursor,
      conversationId,
      regionGtms,
      tenantId,
    };
  }
}
