import {
  action,
  autorun,
  computed,
  computedStruct,
  makeObservable,
  observableRef,
  reaction,
  when,
} from 'mobx';
import type { Cancel } from '../platform/clock.ts';
import { Refused, type RequestFailure } from '../rules/failure.ts';
import { isBotId, isThreadId, withoutPrefix } from '../rules/ids.ts';
import { escapeMarkup } from '../rules/markup.ts';
import { applyMasks } from '../rules/masks.ts';
import { exceedsByteLimit, exceedsCharacterLimit } from '../rules/message-length.ts';
import { ActionCode, problemOf, type Problem } from '../rules/problem.ts';
import { chatBar } from '../rules/standing.ts';
import type { Target } from '../rules/target.ts';
import type { Client } from './client.ts';
import type { Conversation } from './conversation.ts';
import type { OutboxItem } from './outbox.ts';
import { ResolvedTargets } from './resolved-targets.ts';
import { Reading } from './reading.ts';
import { storedRows, streamRow, unsentRow, type Row } from './rows.ts';
import { ShortcutWriter } from './shortcut-writer.ts';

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
  /** Takes away the picker, and leaves shortcuts as text. */
  sendsNoEmoticons?: boolean;
  /** Text with no markup is sent as `Text`, and a removed member keeps whatever history there is. */
  isDynamics?: boolean;
  isLauncher: boolean;
  /** False while a launcher's panel is closed. */
  isOpen: boolean;
}

function openingProblem(id: string, failure: RequestFailure, isGuest?: boolean): Problem {
  const name = withoutPrefix(id);
  if (failure.errorCode === Refused.JoiningDisabled) return { kind: 'joining-disabled' };
  if (failure.errorCode === ActionCode.Join) return { kind: 'needs-link' };
  if (isThreadId(id) && [403, 404].includes(failure.status)) return { kind: 'unknown-group' };
  if (failure.status === 404) return { kind: isBotId(id) ? 'unknown-bot' : 'unknown-person', name };
  return failure.status === 403 && isGuest ? { kind: 'closed-to-guests', name } : problemOf(failure);
}

/** What one `<swc-chat>` shows, and what can be done in it. */
export class ChatPane {
  isOnScreen = false;
  isAtNewest = true;
  /** A page can hide the chat by its styles, which no observer reports, so the view is asked. */
  isDrawn = (): boolean => true;
  /** For a card's button. Calls belong to the page, so the element supplies it. */
  call: ((target: Target) => void) | undefined;
  /** The reader's word for everyone, as in `@(all)`. The view knows the language. */
  wordForAll = 'all';
  readonly reading: Reading;
  readonly shortcuts = new ShortcutWriter(this);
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
      isEmpty: computed,
      conversationProblem: computedStruct,
      isTooLong: computed,
      update: action,
      submit: action,
    });
    this.reading = new Reading(this);
    this.disposers = [
      autorun(() => {
        const {
          conversationId: id,
          client: { session },
        } = this;
        const { target, isOpen } = this.options;
        if (target?.type === 'email') this.resolved?.lookUp(target.id);
        if (id && !this.settledId) this.resolved?.lookUp(id);
        else if (id && isOpen && id !== session?.user.id) session?.conversations.ensure(id).open();
      }),
      reaction(
        () => [this.givenId, this.settledId],
        ([alias, id]) => alias && id && alias !== id && this.leaveAlias(alias, id),
        { fireImmediately: true },
      ),
      // Only once it is known whose drafts they are, or it would be added to the one that they left.
      reaction(
        () => [this.options.isOpen && this.settledId, this.options.prefill] as const,
        ([id, text], before) => {
          if (id && (text ?? (before?.[0] === id && before[1]))) client.unsent.drafts.prefill(id, text ?? '');
        },
        { fireImmediately: true },
      ),
      () => this.reading.dispose(),
    ];
  }

  /** An alias stands in until it has been looked up, so that the user can write meanwhile. */
  get conversationId(): string | undefined {
    return this.settledId ?? this.givenId;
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
    const now = session?.tasks.clock.now() ?? 0;
    const stored = conversation ? storedRows(conversation, myId, now) : [];
    // While the connection is down, a message that did not get through is only waiting for it.
    const isStalled = session?.connection.state === 'online' && session.sender.stalled.has(conversationId);
    const lastTime = stored.at(-1)?.time ?? 0;
    const unsent = client.unsent.outbox.items
      .filter((item) => item.conversationId === conversationId)
      .map((item) => unsentRow(item, myId, isStalled, lastTime));
    const growing = (conversation?.typists.streaming ?? [])
      .map((typist) => streamRow(typist, lastTime))
      .filter(({ key }) => !stored.some((row) => row.key === key));
    return stored.concat(growing, unsent);
  }

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  /** Why the conversation cannot be shown, unless that is only a lost connection. */
  get conversationProblem(): Problem | undefined {
    const { conversation, client, options } = this;
    if (!this.settledId) return this.resolved?.problems.get(options.target?.id ?? client.chosenId ?? '');
    if (client.session && this.conversationId === client.session.user.id) return { kind: 'self' };
    const showsRemoval = options.isDynamics && conversation?.messages.length;
    if (conversation?.summary?.group?.hasLeft && !showsRemoval) return { kind: 'left' };
    const failure = conversation?.failure;
    if (!failure || (conversation.summary && conversation.history?.isLoaded)) return undefined;
    if (failure.isTransient && this.client.session?.connection.state !== 'online') return undefined;
    return openingProblem(conversation.id, failure, client.session?.user.isGuest);
  }

  /** Why nothing can be sent from here, if so. */
  get sendProblem(): Problem | undefined {
    const { state } = this.client.auth;
    if (state.name === 'SignedOut') return state.problem ?? { kind: 'sign-in-needed' };
    if (state.name === 'SigningOut') return { kind: 'sign-in-needed' };
    const { conversation, conversationProblem } = this;
    if (conversation?.summary?.group?.hasLeft) return { kind: 'left' };
    // A fault that may pass leaves the message to wait in the outbox.
    if (conversationProblem && !['unreachable', 'refused'].includes(conversationProblem.kind))
      return conversationProblem;
    if (!this.conversationId) return { kind: 'no-conversation' };
    if (this.client.session?.policy?.allowUserChat === false) return { kind: 'chat-forbidden' };
    const kind =
      (conversation?.summary && chatBar(conversation.summary)) ??
      ((conversation?.isSealed || conversation?.summary?.isClosed) && 'sealed');
    return kind ? { kind } : undefined;
  }

  get draft(): string {
    const { conversationId: id } = this;
    return this.conversation?.intent?.edit?.text ?? (id ? this.client.unsent.drafts.get(id) : '');
  }

  get isTooLong(): boolean {
    return isTooLong(this.draft.trim());
  }

  update(changes: Partial<Pick<ChatPane, 'options' | 'isOnScreen' | 'isAtNewest' | 'wordForAll'>>): void {
    Object.assign(this, changes);
    this.client.setShown(this, this.isOnScreen && this.options.isOpen);
  }

  edit(text: string): void {
    this.shortcuts.prepare(text);
    const edit = this.conversation?.intent?.edit;
    if (edit) return edit.change(text);
    if (this.conversationId) this.client.unsent.drafts.set(this.conversationId, text);
    this.conversation?.typingSignal.edited(text);
  }

  /** Sends the draft. It stays where it is if it cannot be sent. */
  submit(): void {
    const { edit, quote } = this.conversation?.intent ?? {};
    if (edit) return void (this.isTooLong || edit.save());
    if (!this.conversationId || this.send(this.draft, quote)) return;
    this.client.unsent.drafts.set(this.conversationId, '');
    this.conversation?.intend(undefined);
  }

  /** Queues the text, or returns why not. */
  send(typed: string, quote = (content: string) => content): Problem | undefined {
    const { conversationId, sendProblem, client } = this;
    const text = applyMasks(typed, client.masks).trim();
    if (sendProblem || !conversationId) return sendProblem;
    if (text === '') return { kind: 'empty-message' };
    if (isTooLong(text)) return { kind: 'too-long' };
    this.conversation?.typingSignal.reset();
    const content = quote(escapeMarkup(text));
    const mayMention = isThreadId(conversationId) && text.includes('@');
    if (mayMention || this.options.isDynamics || this.shortcuts.mayFindAny(text)) {
      client.unsent.outbox.reload();
      const clientId = client.unsent.outbox.add(conversationId, content, { isHeld: true });
      const mentioned = mayMention
        ? when(() => !client.session?.isReconnecting)
            .then(() => import('./mention-lookup.ts'))
            .then((module) => module.withMentions(client, clientId, text, this.wordForAll))
        : Promise.resolve(escapeMarkup(text));
      void mentioned
        .then((marked) => this.shortcuts.write(text, marked))
        .then(quote, () => content)
        .then((marked) => {
          const isPlain = this.options.isDynamics && marked === escapeMarkup(text);
          client.unsent.outbox.release(clientId, isPlain ? text : marked, isPlain ? 'Text' : undefined);
          client.session?.sender.flush(conversationId);
        });
      if (!client.session || client.session.isReconnecting) client.reconnect();
    } else {
      client.send(conversationId, content);
    }
    this.reading.catchUp();
    this.update({ isAtNewest: true });
    return undefined;
  }

  tryAgain(): void {
    this.conversation?.retry();
    const { target } = this.options;
    if (target && (target.type === 'email' || this.client.session?.backend.traits.isAlias?.(target.id)))
      this.resolved?.lookUpAgain(target.id);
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

  private get resolved(): ResolvedTargets | undefined {
    return this.client.session?.feature(ResolvedTargets);
  }

  private get givenId(): string | undefined {
    const { target } = this.options;
    if (target?.type !== 'join' && target?.type !== 'email') return target?.id ?? this.client.chosenId;
    return this.resolved?.ids.get(target.id);
  }

  private get settledId(): string | undefined {
    return this.givenId && this.resolved?.idOf(this.givenId);
  }

  private leaveAlias(alias: string, id: string): void {
    const { client } = this;
    const { drafts } = client.unsent;
    if (drafts.get(alias)) drafts.set(id, [drafts.get(id), drafts.get(alias)].filter(Boolean).join('\n'));
    drafts.set(alias, '');
    if (client.chosenId === alias) client.choose(id);
  }
}

function isTooLong(text: string): boolean {
  return exceedsCharacterLimit(text) || exceedsByteLimit(escapeMarkup(text));
}
