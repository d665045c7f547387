import { action, autorun, makeObservable, observableRef, reaction } from 'mobx';
import type { Cancel } from '../platform/clock.ts';
import type { Client } from './client.ts';
import type { Conversation } from './conversation.ts';

const LOOK_AGAIN_MS = 300;

/** The first message from this id on is to be brought into view. */
export interface Sought {
  messageId: number;
  /** It is where the unread messages start, and is left alone if it is on screen already. */
  isUnread?: boolean;
}

interface Reader {
  client: Client;
  conversation: Conversation | undefined;
  options: { isOpen: boolean };
  isOnScreen: boolean;
  isAtNewest: boolean;
  isDrawn(): boolean;
}

/** Where one pane's reader is in its conversation: what is new to them, and what they have now read. */
export class Reading {
  /** The splitter stands before the first message of another's from this id on. It outlasts the reading. */
  newFrom = Infinity;
  /** Nothing counts as read until the view has gone there. */
  sought: Sought | undefined = undefined;
  /** What the view last went to in this visit. */
  reached: Sought | undefined = undefined;
  private cancelLook: Cancel | undefined;
  private readonly disposers: Cancel[];

  constructor(private readonly pane: Reader) {
    const { client } = pane;
    const now = { fireImmediately: true };
    makeObservable(this, {
      newFrom: observableRef,
      sought: observableRef,
      reached: observableRef,
      seek: action,
      split: action,
    });
    this.disposers = [
      reaction(
        () => this.visited,
        (conversation) => {
          this.split(conversation?.unreadCount ? this.firstNew(conversation) : Infinity);
          const isDue = this.newFrom <= (conversation?.timeline.last?.id ?? 0) && !conversation?.scrollPlace;
          this.seek(this.asked ?? (isDue ? { messageId: this.newFrom, isUnread: true } : undefined));
        },
        now,
      ),
      reaction(
        () => this.asked,
        (sought) => sought && this.seek(sought),
      ),
      reaction(
        () => this.isPresent && this.visited,
        (conversation, before) => {
          if (before) before.finishReading();
          if (conversation) this.unmark();
        },
      ),
      reaction(
        () => client.repeatedChoices,
        () => client.chosenId === this.visited?.id && this.unmark(),
      ),
      autorun(() => this.readIfSeen()),
    ];
  }

  seek(sought: Sought | undefined, reached?: Sought): void {
    const { client } = this.pane;
    // Once it has been shown, it must not be sought again when the panel reopens.
    if (reached === client.sought) client.sought = undefined;
    this.sought = sought;
    this.reached = reached;
  }

  split(messageId: number): void {
    this.newFrom = messageId;
  }

  /** The reader has written, so nothing above is new to them. */
  catchUp(): void {
    this.split(Infinity);
    this.seek(undefined);
    this.unmark();
  }

  dispose(): void {
    this.cancelLook?.();
    for (const dispose of this.disposers) dispose();
  }

  private get visited(): Conversation | undefined {
    const { options, conversation } = this.pane;
    return options.isOpen && conversation?.summary ? conversation : undefined;
  }

  /** The message that a search result names. */
  private get asked(): Sought | undefined {
    const { chosenId, sought } = this.pane.client;
    return this.visited?.id === chosenId ? sought : undefined;
  }

  private get isPresent(): boolean {
    return this.pane.isOnScreen && this.pane.client.page.hasAttention;
  }

  /** What the user has answered, on whichever device, is not new to them. */
  private firstNew({ summary, readUpTo, timeline }: Conversation): number {
    const own = timeline.messages.findLast(({ senderId }) => senderId === this.pane.client.session?.user.id);
    return Math.min(summary?.bookmark || Infinity, Math.max(readUpTo, own?.id ?? 0) + 1);
  }

  /** Takes off "mark as unread". Should that fail, the next visit tries again. */
  private unmark(): void {
    const { visited, pane } = this;
    if (!visited?.summary?.bookmark || !pane.isDrawn()) return;
    pane.client.session
      ?.services()
      .then(({ conversations }) => conversations.setBookmark(visited.id, 0))
      .catch(() => undefined);
  }

  private readIfSeen(): void {
    const { pane, visited } = this;
    this.cancelLook?.();
    // The count alone does not show a message that arrives under "mark as unread".
    if (!visited?.history?.isLoaded || !visited.timeline.last || visited.unreadCount === 0) return;
    if (this.isPresent && pane.isAtNewest && !this.sought) {
      if (pane.isDrawn()) return visited.markRead();
      this.cancelLook = pane.client.clock.after(LOOK_AGAIN_MS, () => this.readIfSeen());
    }
    this.split(this.firstNew(visited));
  }
}
