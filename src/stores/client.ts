import { action, makeObservable, observable, observableRef, reaction } from 'mobx';
import type { Credentials } from '../api/authorized-http.ts';
import type { Backend } from '../api/backend.ts';
import type { SignInApi } from '../api/sign-in.ts';
import type { Cancel } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { Shelf } from '../platform/shelf.ts';
import type { TransportChoice } from '../realtime/feed.ts';
import type { OpenStream } from '../realtime/open-stream.ts';
import type { Identity, SignInState } from '../rules/sign-in-machine.ts';
import { AuthStore } from './auth-store.ts';
import type { Emit } from './client-events.ts';
import { Drafts } from './drafts.ts';
import { Outbox } from './outbox.ts';
import { PageState } from './page-state.ts';
import { Session } from './session.ts';

const ACTIVITY_INTERVAL_MS = 12_000;

export interface ClientParts {
  server: string;
  /** Its shelves are this server's own. */
  platform: Platform;
  signInApi: SignInApi;
  connect(identity: Identity, credentials: Credentials): { backend: Backend; openStream: OpenStream };
  emit: Emit;
}

/** What has been written and not yet stored by the server. */
export interface Unsent {
  drafts: Drafts;
  outbox: Outbox;
}

function clear(shelf: Shelf): void {
  for (const key of shelf.keys()) shelf.set(key, undefined);
}

/** The root of the stores that a page's elements share for one server. */
export class Client {
  readonly auth: AuthStore;
  readonly page: PageState;
  session: Session | undefined = undefined;
  /** The conversation that a chat with no target shows. */
  chosenId: string | undefined = undefined;
  /** The views that are on screen. */
  private readonly shownViews = observable.set<object>([], { deep: false });
  wantsSound = true;
  private transport: TransportChoice = 'auto';
  /** Takes what is written while sign-in is under way, and hands it to whoever that turns out to be. */
  private readonly beforeSignIn: Unsent;
  private sessionEnd = new AbortController();
  private cancelActivity: Cancel | undefined;
  private readonly disposers: Cancel[];

  constructor(private readonly parts: ClientParts) {
    const { clock, page, shelf } = parts.platform;
    this.page = new PageState(page, clock);
    this.auth = new AuthStore(parts.signInApi, clock, { changed: (...change) => this.followAuth(...change) });
    this.beforeSignIn = {
      drafts: new Drafts(shelf.section('draft')),
      outbox: new Outbox(shelf.section('outbox'), clock),
    };
    makeObservable(this, {
      session: observableRef,
      chosenId: observableRef,
      choose: action,
      setShown: action,
    });
    this.disposers = [
      reaction(
        () => this.page.status.isOnline && this.page.status.isVisible,
        (isAwake) => isAwake && this.reconnect(),
      ),
      reaction(
        () =>
          this.session?.connection.state === 'online' && this.page.hasAttention && this.shownViews.size > 0,
        (isActive) => this.reportActivity(isActive),
      ),
    ];
  }

  get server(): string {
    return this.parts.server;
  }

  get unsent(): Unsent {
    return this.session ?? this.beforeSignIn;
  }

  choose(conversationId: string): void {
    this.chosenId = conversationId;
  }

  setShown(view: object, isShown: boolean): void {
    if (isShown) this.shownViews.add(view);
    else this.shownViews.delete(view);
  }

  useTransport(choice: TransportChoice): void {
    this.transport = choice;
    this.session?.stream.choose(choice);
  }

  send(conversationId: string, text: string): void {
    if (this.session) return this.session.send(conversationId, text);
    this.beforeSignIn.outbox.add(conversationId, text);
    this.reconnect();
  }

  /** Cuts short whichever wait stands between us and the server. */
  reconnect(): void {
    if (this.auth.state.name === 'SigningIn') void this.auth.signIn();
    this.session?.stream.check();
  }

  dispose(): void {
    this.auth.dispose();
    this.page.dispose();
    this.cancelActivity?.();
    for (const dispose of this.disposers) dispose();
  }

  private reportActivity(isActive: boolean): void {
    this.cancelActivity?.();
    if (!isActive) return;
    this.session?.stream.markActive('normal');
    this.cancelActivity = this.parts.platform.clock.after(ACTIVITY_INTERVAL_MS, () =>
      this.reportActivity(true),
    );
  }

  private followAuth(state: SignInState, previous: SignInState, isParting: boolean): void {
    const { emit } = this.parts;
    if (state.name !== 'SignedIn') this.endSession(isParting);
    if (state.name !== previous.name) {
      const user = state.name === 'SignedIn' ? { ...state.identity.user } : null;
      emit({ type: 'auth-change', detail: { state: state.name, user } });
    }
    if (state.name === 'SignedIn' && !this.session) this.beginSession(state.identity);
    const problem = 'problem' in state ? state.problem : undefined;
    // Each retry that fails alike is not news.
    const isRepeat = previous.name === 'SigningIn' && previous.problem?.kind === problem?.kind;
    if (problem && !isRepeat) emit({ type: 'problem', problem });
  }

  private beginSession(identity: Identity): void {
    const { platform, emit } = this.parts;
    const { signal: ended } = (this.sessionEnd = new AbortController());
    const session = new Session({
      ...this.parts.connect(identity, this.auth.credentials(ended)),
      user: identity.user,
      transport: this.transport,
      platform: { ...platform, shelf: platform.shelf.section(identity.user.id) },
      ended,
      emit,
      wantsSound: () => this.wantsSound,
    });
    session.drafts.takeOver(this.beforeSignIn.drafts);
    session.outbox.takeOver(this.beforeSignIn.outbox);
    this.session = session;
    session.start();
  }

  /** A user whose token merely ran out finds their drafts and outbox again at the next sign-in. */
  private endSession(isParting: boolean): void {
    const { session } = this;
    if (!session) return;
    const { platform, emit } = this.parts;
    const { unreadCount } = session.conversations;
    this.sessionEnd.abort();
    this.session = undefined;
    this.chosenId = undefined;
    if (isParting)
      for (const shelf of [platform.shelf, platform.tabShelf]) clear(shelf.section(session.user.id));
    if (unreadCount > 0) emit({ type: 'unread-change', detail: { count: 0 } });
    if (session.connection.state === 'offline') return;
    emit({ type: 'connection-change', detail: { ...session.connection, state: 'offline' } });
  }
}
