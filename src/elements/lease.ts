import type { CallRequest } from '../stores/calls/callee.ts';
import type { ChatPane } from '../stores/chat-pane.ts';
import type { Client } from '../stores/client.ts';
import type { Options } from './attribute-values.ts';
import type { speech } from './page-language.ts';

export type TokenProvider = () => Promise<string>;

export interface TenantOptions extends Options {
  tokenProvider?: TokenProvider;
}

/** How much an element needs: a closed launcher needs `nothing`, unless the page has a reason to connect. */
export type Need = 'nothing' | 'view';

export type Method = 'send' | 'sendData' | 'signIn' | 'signOut' | 'call' | 'hangUp';
export type Command = 'startChat' | 'startCall' | 'closeAllChats';

/** What the loader asks of whatever runs one element. */
export interface Housing {
  update(need: Need): void;
  vacate(): void;
  /** Does nothing if the element is off the page or has an unusable target. */
  run(method: Method, value?: unknown): Promise<void>;
}

/** A request that went out before the client's code had come. */
export interface HeadStart {
  /** One has gone out, or the client is there. */
  isTooLate?: boolean;
  /** It is asked about the client's first request alone. Undefined if that has to be sent. */
  replyTo?(...request: Parameters<typeof fetch>): Promise<Response | undefined> | undefined;
}

/** What all the elements of a page share. */
export interface HostPage {
  defaultServer: string;
  /** `addMask` adds to it. */
  masks: RegExp[];
  speech: typeof speech;
  headStart: HeadStart;
  /** Of every element on the page. They are all of the runtime's own kind. */
  tenancies(): Promise<Housing[]>;
}

/** The chunk that the loader fetches first. */
export interface Runtime {
  createTenancy(shell: Shell): Housing;
  command(name: Command, page: HostPage, options?: unknown): Promise<void>;
}

/** An element, as the loader hands it over. */
export interface Shell {
  element: HTMLElement & { token: string | null; tokenProvider: TokenProvider | undefined };
  root: ShadowRoot;
  frame: HTMLElement;
  panel: HTMLElement;
  page: HostPage;
  loadView(): Promise<ViewModule | undefined>;
  /** `focus` gives the view the keyboard, and returns whether it had anything to take it. */
  viewMounted(focus: () => boolean): void;
  loadFailed(): void;
  /** Only a chat has it. */
  setUnread?: (count: number) => void;
}

/** An element, as the code that loads on demand sees it. */
export interface Tenant extends Omit<Shell, 'viewMounted' | 'setUnread'> {
  viewMounted(): void;
  /** Shows these in the element, and fires `swc-error` for those that are new. */
  showErrors(errors: { code: number; message: string; isVital?: boolean }[]): void;
  /** Only a chat has these. */
  chat?: { show(): void; hide(): void; setUnread(count: number): void };
}

/** An element's use of the page's client. */
export interface Lease {
  readonly client: Client;
  readonly pane: ChatPane | undefined;
  /** Opens the conversation in the page's chats that have no target, at a message if one is given. */
  choose(conversationId: string, messageId?: number): void;
  call(changes?: Partial<CallRequest>): Promise<void>;
}

/** The field that a chat has until its view is there. The loader draws it, and early-view.ts adds these. */
export interface EarlyComposer extends HTMLElement {
  /** Resolves once no input method is in the middle of a word. */
  atRest?(): Promise<unknown>;
  /** The element's token when the typing began, if it had one. */
  writersToken?(): string | undefined;
  /** What Enter was pressed on. It is no longer meant if the page has since changed the receiver. */
  entered?(): { text: string; isStillMeant: boolean }[];
}

/** A chunk that draws one kind of element. */
export interface ViewModule {
  createView(lease: Lease, tenant: Tenant): HTMLElement;
}
