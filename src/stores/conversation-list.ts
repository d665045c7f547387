import { action, compareShallow, computed, makeObservable, observable } from 'mobx';
import type { ChatEvent, ConversationSummary, RecentsService } from '../api/backend.ts';
import { Conversation, type ConversationContext } from './conversation.ts';
import { PagedRange } from './paged-range.ts';
import { PersistentTask } from './persistent-task.ts';
import { RecentsOrder } from './recents-order.ts';

const RECENTS_PAGE_SIZE = 100;
const MARKED_PAGE_SIZE = 200;
const PAGE_PAUSE_MS = 200;

type ConversationEvent = Exclude<ChatEvent, { kind: 'presence' | 'contacts' }>;

/** All of one user's conversations that this page knows, each as one object. */
export class ConversationList {
  readonly range: PagedRange<ConversationSummary>;
  private readonly byId = observable.map<string, Conversation>({}, { deep: false });
  private readonly order = new RecentsOrder();

  constructor(
    recents: RecentsService,
    private readonly context: ConversationContext,
  ) {
    const add = action((summaries: ConversationSummary[]): void => {
      for (const summary of summaries) this.ensure(summary.id).applySummary(summary);
    });
    let pause: Promise<void> | undefined;
    const list: RecentsService['list'] = async (request, signal, filter) => {
      if (request.from) await pause;
      const slice = await recents.list(request, signal, filter);
      if (slice.older) pause = context.tasks.clock.sleep(PAGE_PAUSE_MS, signal);
      return slice;
    };
    // However far down they are, these count as unread or stand at the top.
    const marked = new PersistentTask(context.tasks, async (signal) => {
      for (let from: string | undefined; !this.range.isComplete;) {
        const slice = await list({ from, size: MARKED_PAGE_SIZE }, signal, 'marked');
        add(slice.items);
        if (!(from = slice.older)) break;
      }
    });
    this.range = new PagedRange(context.tasks, {
      pageSize: RECENTS_PAGE_SIZE,
      fetch: list,
      position: (summary) => summary.lastMessage?.id ?? 0,
      beginRefresh: () => (summaries) => this.replace(summaries, marked),
      addOlder: add,
    });
    makeObservable(this, {
      ordered: computed({ equals: compareShallow }),
      recents: computed({ equals: compareShallow }),
      unreadCount: computed,
      ensure: action,
      apply: action,
      backfill: action,
    });
  }

  get known(): Conversation[] {
    return [...this.byId.values()];
  }

  /** Those that hold a message: the pinned ones, and then the most recent first. */
  get ordered(): Conversation[] {
    return this.order.from(0);
  }

  /** The same, as far down as there are no holes. */
  get recents(): Conversation[] {
    return this.order.from(this.range.floor);
  }

  /** How many conversations have something unread and are not muted. */
  get unreadCount(): number {
    return this.known.filter(({ unreadCount, summary }) => unreadCount > 0 && !summary?.alertsOff).length;
  }

  find(id: string): Conversation | undefined {
    return this.byId.get(id);
  }

  ensure(id: string): Conversation {
    const known = this.byId.get(id);
    if (known) return known;
    const conversation = new Conversation(id, this.context);
    this.byId.set(id, conversation);
    this.order.follow(conversation);
    return conversation;
  }

  apply(event: ConversationEvent): void {
    if (event.kind === 'conversation') {
      this.ensure(event.summary.id).applySummary(event.summary);
    } else if (event.kind === 'typing') {
      const typists = this.find(event.conversationId)?.typists;
      if (event.isTyping) typists?.start(event.senderId, event.senderName, event.stream);
      else typists?.stop(event.senderId);
    } else {
      const conversation = this.ensure(event.conversationId);
      if (event.kind === 'message') conversation.receive(event.message);
      else conversation.add([event.message]);
      conversation.describe();
    }
  }

  backfill(): void {
    this.range.refresh();
    for (const conversation of this.byId.values()) conversation.backfill();
  }

  /** One that should have come and did not was cleared or unmarked during a gap, so it is asked after. */
  private replace(summaries: ConversationSummary[], marked: PersistentTask): void {
    const missing = new Set(
      this.known.filter(({ summary }) => summary?.lastMessage && summary.eventCursor === 0),
    );
    for (const summary of summaries) {
      missing.delete(this.ensure(summary.id));
      this.ensure(summary.id).applySummary(summary);
    }
    for (const conversation of missing) {
      const { isPinned, isFavorite, lastMessage } = conversation.summary ?? {};
      const isInRange = (lastMessage?.id ?? 0) >= this.range.floor;
      if (isInRange || isPinned || isFavorite || conversation.unreadCount > 0) conversation.describeAgain();
    }
    if (!this.range.isComplete) marked.request();
  }
}
