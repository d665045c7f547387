import { reaction } from 'mobx';
import type { Cancel } from '../platform/clock.ts';
import { describeProblem } from '../react/problem-text.ts';
import { problemCode, type Problem } from '../rules/problem.ts';
import { ChatPane, type PaneOptions } from '../stores/chat-pane.ts';
import type { Client } from '../stores/client.ts';
import { fire, type EventDetails } from './events.ts';
import type { Lease, Tenant, TenantOptions } from './lease.ts';

export interface Landlord {
  readonly client: Client;
  configure(): void;
  signOut(): Promise<void>;
  reconfigure(before: TenantOptions, after: TenantOptions): void;
  choose(conversationId: string): void;
  release(lease: ElementLease): void;
}

export function errorDetail(problem: Problem, server: string): EventDetails['swc-error'] {
  const { title, detail } = describeProblem(problem, server);
  return { code: problemCode(problem), message: `${title}. ${detail}` };
}

function paneOptions({
  botId,
  contactId,
  heading,
  inputPlaceholder,
  launcher = false,
  open,
}: TenantOptions): PaneOptions {
  const isOpen = !launcher || open === true;
  return {
    targetId: botId ?? contactId,
    heading,
    placeholder: inputPlaceholder,
    isLauncher: launcher,
    isOpen,
  };
}

/** Ties one element to the shared client, and fires the events that are that element's own. */
export class ElementLease implements Lease {
  readonly pane: ChatPane | undefined;
  private readonly disposers: Cancel[] = [];

  constructor(
    private readonly landlord: Landlord,
    readonly tenant: Tenant,
  ) {
    const { chat } = tenant;
    if (!chat) return;
    const pane = (this.pane = new ChatPane(landlord.client, paneOptions(tenant.options)));
    const { client } = landlord;
    this.watch(
      () => (pane.options.isOpen && pane.conversation?.summary ? pane.conversation : undefined),
      (conversation) => conversation && this.announceOpen(conversation.id),
    );
    this.watch(
      () => pane.conversationProblem,
      (problem) => problem && this.report(problem),
    );
    this.watch(
      () => (pane.options.targetId ? pane.conversation : client.session?.conversations)?.unreadCount ?? 0,
      (count) => chat.setUnread(count),
    );
    this.disposers.push(() => pane.dispose());
  }

  /** Settings that are waiting to be applied are applied first, since the caller is about to rely on them. */
  get client(): Client {
    this.landlord.configure();
    return this.landlord.client;
  }

  update(options: TenantOptions): void {
    const before = this.tenant.options;
    this.tenant.options = options;
    this.pane?.update({ options: paneOptions(options) });
    this.landlord.reconfigure(before, options);
  }

  send(text: string): void {
    this.landlord.configure();
    const problem = this.pane?.send(typeof text === 'string' ? text : '');
    if (problem) this.report(problem);
  }

  signOut(): Promise<void> {
    return this.landlord.signOut();
  }

  choose(conversationId: string): void {
    this.landlord.choose(conversationId);
  }

  /** Someone on the page chose a conversation. */
  chosen(conversationId: string, wasChosen: boolean): void {
    const options = this.pane?.options;
    if (!options || options.targetId) return;
    if (!options.isOpen) this.tenant.chat?.show();
    // A page that shows one pane at a time needs to hear of it even though nothing changed.
    else if (wasChosen) this.announceOpen(conversationId);
  }

  release(): void {
    for (const dispose of this.disposers) dispose();
    this.landlord.release(this);
  }

  private announceOpen(conversationId: string): void {
    fire(this.tenant.element, 'swc-conversation-open', { conversationId });
  }

  private report(problem: Problem): void {
    fire(this.tenant.element, 'swc-error', errorDetail(problem, this.landlord.client.server));
  }

  private watch<T>(value: () => T, effect: (value: T) => void): void {
    this.disposers.push(
      reaction(value, (next) => queueMicrotask(() => effect(next)), { fireImmediately: true }),
    );
  }
}
