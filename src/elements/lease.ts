import type { Client } from '../stores/client.ts';
import type { ChatPane } from '../stores/chat-pane.ts';
import type { Options } from './attributes.ts';

export type TokenProvider = () => Promise<string>;

export interface TenantOptions extends Options {
  tokenProvider?: TokenProvider;
}

/** An element, as the page's client sees it. */
export interface Tenant {
  element: HTMLElement;
  options: TenantOptions;
  /** Only a chat has these. */
  chat?: { show(): void; hide(): void; setUnread(count: number): void };
}

/** An element's use of the page's client. */
export interface Lease {
  readonly client: Client;
  readonly pane: ChatPane | undefined;
  update(options: TenantOptions): void;
  send(text: string): void;
  signOut(): Promise<void>;
  /** Opens the conversation in the page's chats that have no target. */
  choose(conversationId: string): void;
  release(): void;
}

/** A chunk that draws one kind of element. */
export interface ViewModule {
  createView(root: ShadowRoot, lease: Lease, tenant: Tenant, onReady: () => void): HTMLElement;
}
