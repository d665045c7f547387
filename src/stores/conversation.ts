import { action, computed, makeObservable, observableRef } from 'mobx';
import type { ChatService, ConversationSummary } from '../api/backend.ts';
import { Refused, type RequestFailure } from '../rules/failure.ts';
import { isFileType } from '../rules/file-types.ts';
import { isBotId } from '../rules/ids.ts';
import { hasWords, type Message } from '../rules/message.ts';
import { nextReadPauseMs } from '../rules/read-marks.ts';
import { countUnread, isUnread } from '../rules/unread.ts';
import { PagedRange } from './paged-range.ts';
import { PersistentTask, type Tasks } from './persistent-task.ts';
import { Timeline } from './timeline.ts';
import { TypingSignal, Typists } from './typing.ts';

const MESSAGE_PAGE_SIZE = 20;

export interface ConversationContext {
  myId: string;
  chat: ChatService;
  tasks: Tasks;
  /** Every message passes here on its way into the timeline. */
  sighted(conversation: Conversation, message: Message): void;
  /** Called once for each message that someone else sent while this page was open. */
  received(conversation: Conversation, message: Message): void;
}

/** Where the reader is when not at the newest message: the top row, and how far into it. */
export interface ScrollPlace {
  rowKey: string;
  offset: number;
}

/** What the composer is doing in place of a plain new message. */
export interface Intent {
  message: Message;
  /** For a reply: puts the quote before the content. */
  quote?: (content: string) => string;
  /** For an edit. Its text takes the draft's place in the field, and the draft is kept. */
  edit?: MessageEdit;
}

export interface MessageEdit {
  text: string;
  failure: RequestFailure | undefined;
  change(text: string): void;
  save(): Promise<void>;
}

export class Conversation {
  readonly timeline = new Timeline();
  readonly typists: Typists;
  readonly typingSignal: TypingSignal;
  summary: ConversationSummary | undefined = undefined;
  /** Undefined until the conversation is opened. */
  history: PagedRange<Message> | undefined = undefined;
  /** The server refused a message for good, as it does once the other party has blocked the user. */
  isSealed = false;
  /** Something in it has been asked for in another language, so its rows need the code that shows that. */
  hasTranslations = false;
  scrollPlace: ScrollPlace | undefined;
  intent: Intent | undefined = undefined;
  /** The rows of messages sent from here keep their keys when they are stored, so nothing is drawn twice. */
  readonly rowKeys = new Map<number, string>();
  /** The chats that show it. The first that is able to reads a new message out, and returns true. */
  readonly announcers = new Set<(message: Message) => boolean>();
  /** The newest message that was read in this tab. */
  readHere = 0;
  private unsentReads = 0;
  /** The newest message that came by an event or with the first page of history. */
  private lastHeardId = 0;
  /** After a gap: messages above this id are news, even if only a fetch brings them. */
  private newsAbove = Infinity;
  /** After a gap: what was known before it, which the server may no longer have. */
  private doubted: readonly Message[] = [];
  private readonly announced = new Set<number>();
  private readonly details: PersistentTask;
  private readonly horizon: PersistentTask;

  constructor(
    readonly id: string,
    private readonly context: ConversationContext,
  ) {
    const { chat, tasks } = context;
    this.typists = new Typists(tasks.clock);
    this.typingSignal = new TypingSignal(tasks.clock, (isTyping) => {
      if (!isBotId(id) || this.summary?.desk) chat.signalTyping(id, isTyping).catch(() => undefined);
    });
    this.details = new PersistentTask(tasks, async (signal) =>
      this.applySummary(await chat.open(id, signal)),
    );
    let pauseMs = 0;
    this.horizon = new PersistentTask(tasks, async (signal) => {
      pauseMs = nextReadPauseMs(pauseMs, this.unsentReads);
      this.unsentReads = 0;
      await chat.markRead(id, this.readHere, signal);
      await tasks.clock.sleep(pauseMs, signal);
    });
    makeObservable(this, {
      summary: observableRef,
      history: observableRef,
      isSealed: observableRef,
      hasTranslations: observableRef,
      intent: observableRef,
      intend: action,
      refused: action,
      unseal: action,
      readHere: observableRef,
      messages: computed,
      unreadCount: computed,
      seenUpTo: computed,
      isGroup: computed,
      open: action,
      backfill: action,
      applySummary: action,
      receive: action,
      markRead: action,
    });
  }

  /** Oldest first, with no holes. */
  get messages(): readonly Message[] {
    return this.timeline.from(this.history?.isLoaded ? this.history.floor : (this.firstSentHere ?? Infinity));
  }

  get readUpTo(): number {
    return Math.max(this.readHere, this.summary?.readUpTo ?? 0);
  }

  /** Every row on the page depends on these two, and must not be drawn again when a read mark replaces the summary. */
  get seenUpTo(): number {
    return this.summary?.seen.upTo ?? 0;
  }

  get isGroup(): boolean {
    return this.summary?.group !== undefined;
  }

  get unreadCount(): number {
    if (!this.summary) return 0;
    const tally = { count: this.summary.unreadCount, lastMessageId: this.summary.lastMessage?.id ?? 0 };
    const count = countUnread(tally, this.timeline.messages, this.context.myId, this.readUpTo);
    return this.summary.bookmark > 0 ? Math.max(count, 1) : count;
  }

  /** What others have sent while this page was open and is still unread, oldest first. */
  get news(): Message[] {
    if (this.unreadCount === 0) return [];
    const { readUpTo, context } = this;
    return this.timeline
      .from(readUpTo + 1)
      .filter((message) => this.announced.has(message.id) && isUnread(message, context.myId, readUpTo));
  }

  get failure(): RequestFailure | undefined {
    return this.details.failure ?? this.history?.failure;
  }

  open(): void {
    if (this.history) return;
    this.history = new PagedRange(this.context.tasks, {
      pageSize: MESSAGE_PAGE_SIZE,
      fetch: async (request, signal) =>
        this.summary?.group?.hasLeft
          ? { items: this.summary.lastMessage ? [this.summary.lastMessage] : [], older: undefined }
          : this.context.chat.messages(this.id, request, signal),
      position: (message) => message.id,
      beginRefresh: () => this.beginRefresh(),
      addOlder: (messages) => this.add(messages),
    });
    this.history.refresh();
    this.describe();
  }

  /** Fetches the summary unless events keep it current, which they do from the first message on. */
  describe(): void {
    if (!this.summary?.lastMessage) this.details.request();
  }

  describeAgain(): void {
    this.details.request();
  }

  /** A message was refused. The summary tells of a quarantine, a block of our own, or a removal. */
  refused({ status, errorCode }: RequestFailure): void {
    if (status !== 403 && status !== 404) return;
    this.isSealed = errorCode !== Refused.Quarantine && errorCode !== Refused.ConversationNotFound;
    this.describeAgain();
  }

  unseal(): void {
    this.isSealed = false;
  }

  retry(): void {
    this.details.hurry();
    this.describe();
    this.history?.retry();
  }

  /** After a gap. The recents list brings the summary, but an open conversation may not be in it. */
  backfill(): void {
    if (this.history?.isLoaded) this.newsAbove = Math.min(this.newsAbove, this.lastHeardId);
    // The server may have been restored from a backup, and then its cursors are lower than before.
    this.summary &&= { ...this.summary, eventCursor: 0 };
    this.doubted = this.timeline.messages;
    this.history?.refresh();
    if (this.history) this.details.request();
  }

  applySummary(summary: ConversationSummary): void {
    const before = this.summary;
    if (summary.eventCursor >= (before?.eventCursor ?? 0)) this.summary = summary;
    if (before && this.summary === summary) this.follow(before, summary);
    if (summary.lastMessage) this.add([summary.lastMessage]);
    // What was refused to a stranger opens once they have been added to it, or have called the number.
    if (!before && this.history?.failure) this.history.retry();
  }

  add(arrivals: readonly Message[]): void {
    this.timeline.upsert(arrivals.filter(({ id }) => id >= (this.summary?.visibleFrom ?? 0)));
    for (const message of arrivals) this.context.sighted(this, message);
  }

  receive(message: Message): void {
    this.add([message]);
    this.lastHeardId = Math.max(this.lastHeardId, message.id);
    this.typists.stop(message.senderId);
    if (message.senderId === this.context.myId || this.announced.has(message.id)) return;
    this.unseal();
    this.announced.add(message.id);
    if (message.isDeleted || !(hasWords(message.type) || isFileType(message.type))) return;
    this.context.received(this, message);
    [...this.announcers].some((announce) => announce(message));
  }

  markRead(): void {
    const newest = this.messages.at(-1);
    if (!newest || newest.id <= this.readUpTo || this.unreadCount === 0) return;
    this.readHere = newest.id;
    this.unsentReads++;
    this.horizon.request();
  }

  /** The reader has turned away, and the page may be about to go. */
  finishReading(): void {
    if (this.unsentReads > 0) this.horizon.hurry();
  }

  intend(intent: Intent | undefined): void {
    this.intent = intent;
  }

  rememberPlace(place: ScrollPlace | undefined): void {
    this.scrollPlace = place;
  }

  /** Until history has loaded, a message that was just sent must not vanish for being stored. */
  private get firstSentHere(): number | undefined {
    return this.rowKeys.keys().next().value;
  }

  private follow(before: ConversationSummary, now: ConversationSummary): void {
    if (before.isBlocked !== now.isBlocked || before.group?.hasLeft !== now.group?.hasLeft) this.unseal();
    if (before.isClosed !== now.isClosed) this.unseal();
    // No events came while a desk's chat was with someone else.
    if (before.isClosed && !now.isClosed) this.history?.refresh();
    if (before.visibleFrom === now.visibleFrom) return;
    // The history was cleared, or the user has left or come back, so it is loaded afresh.
    this.timeline.remove(
      new Set(this.timeline.messages.flatMap(({ id }) => (id < now.visibleFrom ? id : []))),
    );
    if (!this.history) return;
    this.history = this.scrollPlace = undefined;
    this.open();
  }

  private beginRefresh(): (fetched: Message[]) => void {
    const { doubted } = this;
    const vanished = new Set(doubted.map((message) => message.id));
    return (fetched) => {
      if (this.doubted === doubted) this.doubted = [];
      for (const message of fetched) vanished.delete(message.id);
      // What the server no longer has, or what lies below the range, would not be in a fresh load either.
      this.timeline.remove(vanished);
      this.add(fetched);
      this.lastHeardId = Math.max(this.lastHeardId, fetched[0]?.id ?? 0);
      for (const message of fetched.toReversed()) if (message.id > this.newsAbove) this.receive(message);
    };
  }
}
