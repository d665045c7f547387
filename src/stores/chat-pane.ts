import { action, autorun, computed, computedStruct, makeObservable, observableRef } from 'mobx';
import type { Cancel } from '../platform/clock.ts';
import type { RequestFailure } from '../rules/failure.ts';
import { isBotId, isThreadId, withoutPrefix } from '../rules/ids.ts';
import { escapeMarkup } from '../rules/markup.ts';
import { exceedsByteLimit, exceedsCharacterLimit } from '../rules/message-length.ts';
import { problemOf, type Problem } from '../rules/problem.ts';
import { chatBar } from '../rules/standing.ts';
import type { Target } from '../rules/target.ts';
import type { Client } from './client.ts';
import type { Conversation } from './conversation.ts';
import type { OutboxItem } from './outbox.ts';
import { ResolvedTargets } from './resolved-targets.ts';
import { storedRow, unsentRow, type Row } from './rows.ts';

const LOOK_AGAIN_MS = 300;

export interface PaneOptions {
  /** Without one, the pane shows the conversation that was last chosen on the page. */
  target?: Target;
  heading?: string;
  placeholder?: string;
  /** Starts an empty draft. */
  prefill?: string;
  /** A picture for the header, and for the other party of a one-to-one chat. */
  avatarUrl?: string;
  privacyUrl?: string;
  termsUrl?: string;
  variant?: 'bubbles' | 'compact';
  /** The visitor can read and not write. The page's script still can. */
  isReadOnly?: boolean;
  /** Takes away the panel with a group's members or a person's details. */
  hidesDetails?: boolean;
  isLauncher: boolean;
  /** False while a launcher's panel is closed. */
  isOpen: boolean;
}

function openingProblem(id: string, failure: RequestFailure): Problem {
  const name = withoutPrefix(id);
  if (isThreadId(id) && [403, 404].includes(failure.status)) return { kind: 'unknown-group' };
  if (failure.status === 404) return { kind: isBotId(id) ? 'unknown-bot' : 'unknown-person', name };
  return failure.status === 403 ? { kind: 'closed-to-guests', name } : problemOf(failure);
}

/** What one `<swc-chat>` shows, and what can be done in it. */
export class ChatPane {
  isOnScreen = false;
  isAtNewest = true;
  /** A page can hide the chat by its styles, which no observer reports, so the view is asked. */
  isDrawn = (): boolean => true;
  private cancelLook: Cancel | undefined;
  private readonly disposers: Cancel[];

  constructor(
    readonly client: Client,
    public options: PaneOptions,
  ) {
    makeObservable(this, {
      options: observableRef,
      isOnScreen: observableRef,
      isAtNewest: observableRef,
      rows: computed,
      conversationProblem: computedStruct,
      isTooLong: computed,
      update: action,
      submit: action,
    });
    this.disposers = [
      autorun(() => {
        const {
          conversationId: id,
          client: { session },
        } = this;
        const { target, isOpen } = this.options;
        if (target?.type === 'email') session?.feature(ResolvedTargets).lookUp(target.id);
        if (id && isOpen && id !== session?.user.id) session?.conversations.ensure(id).open();
      }),
      autorun(() => this.readIfSeen()),
      () => this.cancelLook?.(),
    ];
  }

  get conversationId(): string | undefined {
    const { target } = this.options;
    if (target?.type !== 'join' && target?.type !== 'email') return target?.id ?? this.client.chosenId;
    return this.client.session?.feature(ResolvedTargets).ids.get(target.id);
  }

  get conversation(): Conversation | undefined {
    return this.conversationId ? this.client.session?.conversations.find(this.conversationId) : undefined;
  }

  get name(): string | undefined {
    return this.conversation?.summary?.name;
  }

  get rows(): Row[] {
    const { conversationId, conversation, client } = this;
    if (!conversationId) return [];
    const { session } = client;
    const myId = session?.user.id ?? '';
    const stored = (conversation?.messages ?? []).map((message) =>
      storedRow(message, myId, conversation?.rowKeys.get(message.id)),
    );
    // While the connection is down, a message that did not get through is only waiting for it.
    const isStalled = session?.connection.state === 'online' && session.sender.stalled.has(conversationId);
    const lastTime = stored.at(-1)?.time ?? 0;
    const unsent = client.unsent.outbox
      .in(conversationId)
      .map((item) => unsentRow(item, myId, isStalled, lastTime));
    return stored.concat(unsent);
  }

  /** Why the conversation cannot be shown, unless that is only a lost connection. */
  get conversationProblem(): Problem | undefined {
    const { conversation, client, options } = this;
    if (options.target?.type === 'email' && !this.conversationId)
      return client.session?.feature(ResolvedTargets).problems.get(options.target.id);
    if (client.session && this.conversationId === client.session.user.id) return { kind: 'self' };
    if (conversation?.summary?.group?.hasLeft) return { kind: 'left' };
    const failure = conversation?.failure;
    if (!failure || (conversation.summary && conversation.history?.isLoaded)) return undefined;
    if (failure.isTransient && this.client.session?.connection.state !== 'online') return undefined;
    return openingProblem(conversation.id, failure);
  }

  /** Why nothing can be sent from here, if so. */
  get sendProblem(): Problem | undefined {
    const { state } = this.client.auth;
    if (state.name === 'SignedOut') return state.problem ?? { kind: 'sign-in-needed' };
    if (state.name === 'SigningOut') return { kind: 'sign-in-needed' };
    const { conversation, conversationProblem } = this;
    // A fault that may pass leaves the message to wait in the outbox.
    if (conversationProblem && !['unreachable', 'refused'].includes(conversationProblem.kind))
      return conversationProblem;
    if (!this.conversationId) return { kind: 'no-conversation' };
    const kind =
      (conversation?.summary && chatBar(conversation.summary)) ?? (conversation?.isSealed && 'sealed');
    return kind ? { kind } : undefined;
  }

  get draft(): string {
    return this.conversationId ? this.client.unsent.drafts.get(this.conversationId) : '';
  }

  get isTooLong(): boolean {
    return isTooLong(this.draft.trim());
  }

  update(changes: Partial<Pick<ChatPane, 'options' | 'isOnScreen' | 'isAtNewest'>>): void {
    Object.assign(this, changes);
    this.client.setShown(this, this.isOnScreen && this.options.isOpen);
  }

  edit(text: string): void {
    if (this.conversationId) this.client.unsent.drafts.set(this.conversationId, text);
    this.conversation?.typingSignal.edited(text);
  }

  /** Sends the draft. It stays where it is if it cannot be sent. */
  submit(): void {
    if (!this.conversationId || this.send(this.draft)) return;
    this.client.unsent.drafts.set(this.conversationId, '');
  }

  /** Queues the text, or returns why not. */
  send(typed: string): Problem | undefined {
    const { conversationId, sendProblem } = this;
    const text = typed.trim();
    if (sendProblem || !conversationId) return sendProblem;
    if (text === '') return { kind: 'empty-message' };
    if (isTooLong(text)) return { kind: 'too-long' };
    this.conversation?.typingSignal.reset();
    this.client.send(conversationId, escapeMarkup(text));
    this.update({ isAtNewest: true });
    return undefined;
  }

  tryAgain(): void {
    this.conversation?.retry();
    const { target } = this.options;
    if (target?.type === 'email') this.client.session?.feature(ResolvedTargets).lookUpAgain(target.id);
  }

  retry(item: OutboxItem): void {
    this.client.session?.sender.retry(item);
  }

  discard(item: OutboxItem): void {
    this.client.unsent.outbox.remove(item.clientId);
  }

  dispose(): void {
    this.update({ isOnScreen: false });
    for (const dispose of this.disposers) dispose();
  }

  private readIfSeen(): void {
    const { client, conversation } = this;
    this.cancelLook?.();
    const isReading = this.options.isOpen && this.isOnScreen && this.isAtNewest && client.page.hasAttention;
    if (!isReading || !conversation?.history?.isLoaded || conversation.unreadCount === 0) return;
    if (this.isDrawn()) conversation.markRead();
    else this.cancelLook = client.clock.after(LOOK_AGAIN_MS, () => this.readIfSeen());
  }
}

function isTooLong(text: string): boolean {
  return exceedsCharacterLimit(text) || exceedsByteLimit(escapeMarkup(text));
}
