import { action, computed, makeObservable, observable } from 'mobx';
import type { ChatEvent, ConversationSummary, RecentsService } from '../api/backend.ts';
import { Conversation, type ConversationContext } from './conversation.ts';
import { PagedRange } from './paged-range.ts';

const RECENTS_PAGE_SIZE = 100;

/** All of one user's conversations that this page knows, each as one object. */
export class ConversationList {
  readonly range: PagedRange<ConversationSummary>;
  private readonly byId = observable.map<string, Conversation>({}, { deep: false });

  constructor(
    recents: RecentsService,
    private readonly context: ConversationContext,
  ) {
    const add = (summaries: ConversationSummary[]): void => {
      for (const summary of summaries) this.ensure(summary.id).applySummary(summary);
    };
    this.range = new PagedRange(context.tasks, {
      pageSize: RECENTS_PAGE_SIZE,
      fetch: (request, signal) => recents.list(request, signal),
      position: (summary) => summary.lastMessage?.id ?? 0,
      beginRefresh: () => add,
      addOlder: add,
    });
    makeObservable(this, {
      recents: computed,
      unreadCount: computed,
      ensure: action,
      apply: action,
      backfill: action,
    });
  }

  /** Those that hold a message, the most recent first. */
  get recents(): Conversation[] {
    const lastId = (conversation: Conversation): number => conversation.timeline.last?.id ?? 0;
    return [...this.byId.values()]
      .filter((conversation) => conversation.summary && lastId(conversation) >= Math.max(this.range.floor, 1))
      .toSorted((a, b) => lastId(b) - lastId(a) || (a.id < b.id ? 1 : -1));
  }

  /** How many conversations have something unread and are not muted. */
  get unreadCount(): number {
    return [...this.byId.values()].filter(
      ({ unreadCount, summary }) => unreadCount > 0 && !summary?.alertsOff,
    ).length;
  }

  find(id: string): Conversation | undefined {
    return this.byId.get(id);
  }

  ensure(id: string): Conversation {
    const conversation = this.byId.get(id) ?? new Conversation(id, this.context);
    this.byId.set(id, conversation);
    return conversation;
  }

  apply(events: ChatEvent[]): void {
    for (const event of events) {
      if (event.kind === 'conversation') {
        this.ensure(event.summary.id).applySummary(event.summary);
      } else if (event.kind === 'typing') {
        const typists = this.find(event.conversationId)?.typists;
        if (event.isTyping) typists?.start(event.senderId, event.senderName);
        else typists?.stop(event.senderId);
      } else {
        const conversation = this.ensure(event.conversationId);
        if (event.kind === 'message') conversation.receive(event.message);
        else conversation.add([event.message]);
        conversation.describe();
      }
    }
  }

  backfill(): void {
    this.range.refresh();
    for (const conversation of this.byId.values()) conversation.backfill();
  }
}
