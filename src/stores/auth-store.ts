import { action, makeObservable, observableRef } from 'mobx';
import type { Credentials } from '../api/authorized-http.ts';
import type { SignInApi } from '../api/sign-in.ts';
import type { Cancel, Clock } from '../platform/clock.ts';
import { RequestFailure } from '../rules/failure.ts';
import type { Problem } from '../rules/problem.ts';
import {
  nextSignInState,
  renewalDelayMs,
  SIGNED_OUT,
  type Identity,
  type SignInEvent,
  type SignInState,
} from '../rules/sign-in-machine.ts';
import { findIdentity, type SignInOptions } from './identity-source.ts';

export const SIGN_IN_RETRY_MS = 20_000;
const MAX_REFUSALS = 3;

export interface AuthListener {
  /** `isParting` means that the previous user left for good, rather than by a token running out. */
  changed(state: SignInState, previous: SignInState, isParting: boolean): void;
}

/** Runs the sign-in machine: gets an identity, renews its token, and ends it. */
export class AuthStore {
  state: SignInState = SIGNED_OUT;
  private options: SignInOptions = {};
  /** Tokens refused since one was last accepted. */
  private refusals = 0;
  private refreshing: { options: SignInOptions; attempt: number; done: Promise<void> } | undefined;
  private cancelTimer: Cancel | undefined;
  private readonly unwatch: Cancel;

  constructor(
    private readonly api: SignInApi,
    private readonly clock: Clock,
    private readonly listener: AuthListener,
  ) {
    makeObservable<this, 'dispatch'>(this, { state: observableRef, dispatch: action });
    this.unwatch = api.watchGuest((guest) => this.followOtherTab(guest));
  }

  get identity(): Identity | undefined {
    return this.state.name === 'SignedIn' ? this.state.identity : undefined;
  }

  /** Signs in with these. A new token for the same user keeps everything as it is. */
  configure(options: SignInOptions): void {
    const before = this.options;
    const { identity } = this;
    this.options = options;
    const isUnchanged = options.token === before.token && options.tokenProvider === before.tokenProvider;
    const keepsGuestRule = options.refusesGuests === before.refusesGuests;
    if (isUnchanged && this.state.attempt > 0 && (keepsGuestRule || identity?.user.isGuest === false)) return;
    // Another user's token ends this sign-in at once, so nothing more is sent in the wrong name.
    const { token, tokenProvider } = options;
    const mayBeSameUser = token
      ? this.api.isTokenOf(identity?.user, token)
      : tokenProvider && !identity?.user.isGuest;
    if (identity && mayBeSameUser) void this.refresh();
    else this.start();
  }

  /** Resolves when the attempt has succeeded, failed or been put off. */
  signIn(): Promise<void> {
    if (this.state.name === 'SigningIn') return this.refresh();
    if (this.state.name !== 'SignedIn') this.start();
    return this.refreshing?.done ?? Promise.resolve();
  }

  async signOut(): Promise<void> {
    const { identity } = this;
    if (this.state.name === 'SignedOut' || this.state.name === 'SigningOut') return;
    this.dispatch({ type: 'sign-out' }, true);
    const { attempt } = this.state;
    if (identity) {
      this.api.forget(identity.user);
      await this.api.revoke(identity.token);
    }
    this.dispatch({ type: 'ended', attempt });
  }

  /** For one sign-in's requests. Whoever holds them aborts `ended` when the user changes. */
  credentials(ended: AbortSignal): Credentials {
    return {
      ended,
      token: () => this.identity?.token ?? '',
      accepted: () => (this.refusals = 0),
      replace: async (refused) => {
        const { identity } = this;
        if (identity?.token !== refused) return;
        if (!this.refreshing && ++this.refusals >= MAX_REFUSALS) return this.end({ kind: 'token-refused' });
        await this.refresh(refused);
        if (this.identity === identity) {
          // The renewal was put off, which says nothing against the user.
          this.refusals = 0;
          throw new RequestFailure(0, 'The token could not be renewed');
        }
      },
    };
  }

  dispose(): void {
    this.unwatch();
    this.dispatch({ type: 'ended', attempt: this.state.attempt });
  }

  private start(): void {
    this.refusals = 0;
    // A guest stays stored, and may come back to what it left.
    this.dispatch({ type: 'start' }, this.identity?.user.isGuest === false);
    void this.refresh();
  }

  /** Callers that ask at the same time share one request. */
  private refresh(stale?: string): Promise<void> {
    const { options } = this;
    const { attempt } = this.state;
    if (this.refreshing?.options === options && this.refreshing.attempt === attempt)
      return this.refreshing.done;
    const done = findIdentity(this.api, options, stale).then((result) => {
      if (this.refreshing?.done !== done) return;
      this.refreshing = undefined;
      if (attempt !== this.state.attempt) return;
      if ('identity' in result) return this.adopt(result.identity);
      if (!result.isTransient) return this.end(result.problem);
      this.dispatch({ type: 'delayed', attempt, problem: result.problem });
      this.plan(SIGN_IN_RETRY_MS, stale);
    });
    this.refreshing = { options, attempt, done };
    return done;
  }

  private end(problem: Problem): void {
    if (this.identity && problem.kind === 'token-refused') this.api.forget(this.identity.user);
    this.dispatch({ type: 'ended', attempt: this.state.attempt, problem });
  }

  private adopt(identity: Identity): void {
    const current = this.identity;
    if (current && current.user.id !== identity.user.id) this.dispatch({ type: 'start' }, true);
    this.dispatch({ type: 'obtained', attempt: this.state.attempt, identity });
    // A token given once cannot be renewed. It serves until the server refuses it.
    if ((identity.user.isGuest && !this.options.token) || this.options.tokenProvider) {
      this.plan(renewalDelayMs(identity.expiresAt, this.clock.now()), identity.token);
    }
  }

  private plan(delayMs: number, stale: string | undefined): void {
    this.cancelTimer?.();
    this.cancelTimer = this.clock.after(delayMs, () => void this.refresh(stale));
  }

  private followOtherTab(guest: Identity | undefined): void {
    const { token, tokenProvider, refusesGuests } = this.options;
    if (token || tokenProvider || refusesGuests || this.state.name === 'SigningOut') return;
    if (guest) {
      if (this.state.name === 'SignedOut') this.dispatch({ type: 'start' });
      this.adopt(guest);
    } else if (this.identity) {
      this.dispatch({ type: 'ended', attempt: this.state.attempt }, true);
    }
  }

  private dispatch(event: SignInEvent, isParting = false): void {
    const previous = this.state;
    this.state = nextSignInState(previous, event);
    if (this.state === previous) return;
    this.cancelTimer?.();
    this.listener.changed(this.state, previous, isParting);
  }
}
