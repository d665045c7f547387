import { reaction } from 'mobx';
import type { Shelf } from '../platform/shelf.ts';
import { CALL_TYPE, type Message } from '../rules/message.ts';
import { holdsReminder, holdsSummary, IGNORE_KEY, ignoreRecord } from '../rules/notification-ignore.ts';
import {
  decide,
  isEnabled,
  isWorthTelling,
  type ConversationFacts,
  type UserFacts,
} from '../rules/notification.ts';
import { followsBurst, LONGEST_READ_PAUSE_MS } from '../rules/read-marks.ts';
import { isUnread } from '../rules/unread.ts';
import { Availability } from './availability.ts';
import type { Conversation } from './conversation.ts';
import { Notice, type NoticeParts } from './notice.ts';
import type { Session } from './session.ts';

/** Time for a tab that shows the conversation to mark it read, in which case no tab tells of it. */
const READING_GRACE_MS = 750;
/** In the tab's storage: the newest message that this tab has dealt with, on any page. */
const TOLD_KEY = 'toldUpTo';
/** In the browser's storage: the notice that was last ignored, which other tabs then drop. */
const IGNORED_KEY = 'ignoredNotice';

export interface NotificationHost {
  /** The origin's storage, whatever the server. */
  shelf: Shelf;
  /** Whether a chat on the page shows the conversation. */
  isShown(conversationId: string): boolean;
  hasAttention(): boolean;
  /** The operator's. With 0 or none it is a day. */
  summaryDelayMin?(): number | undefined;
  present(notice: Notice, user: UserFacts): void;
}

function factsOf({ unreadCount, summary }: Conversation): ConversationFacts {
  return {
    isUnread: unreadCount > 0,
    isBlocked: !!summary?.isBlocked,
    alertsOff: !!summary?.alertsOff,
    isConcierge: summary?.botRole === 'concierge' && !summary.desk,
  };
}

const lastId = (conversation: Conversation): number => conversation.timeline.last?.id ?? 0;

/** Decides which unread messages the user is told of, and how. */
export class Notifications {
  private readonly live = new Set<Notice>();
  /** For each conversation, the messages that have been decided on, and whether each took a turn. */
  private readonly decided = new Map<Conversation, Map<number, boolean>>();
  private readonly availability: Availability;
  private readonly shared: Shelf;
  private readonly tab: Shelf;

  constructor(
    private readonly session: Session,
    private readonly host: NotificationHost,
  ) {
    const { platform, user, tasks } = session;
    this.availability = session.feature(Availability);
    this.shared = platform.shelf.section(user.id);
    this.tab = platform.tabShelf.section(user.id);
    reaction(
      () =>
        this.unread.map((conversation) => [conversation, lastId(conversation), conversation.news] as const),
      (unread) => void this.consider(unread),
      { fireImmediately: true, signal: tasks.ended },
    );
    reaction(
      () => isEnabled(this.user),
      (enabled) => enabled || this.endWhere(() => true),
      { signal: tasks.ended },
    );
    const unwatch = this.shared.watch(IGNORED_KEY, () =>
      this.endWhere(({ id }) => id === this.shared.get(IGNORED_KEY)),
    );
    tasks.ended.addEventListener('abort', () => (unwatch(), this.endWhere(() => true)));
  }

  /** In every tab. Ignoring a summary or a reminder also holds off both kinds. */
  ignore(notice: Notice): void {
    const { user, tasks } = this.session;
    if (notice.type !== 'UnreadMessage')
      this.host.shelf.set(
        IGNORE_KEY,
        ignoreRecord(user.id, tasks.clock.now(), undefined, this.host.summaryDelayMin?.()),
      );
    this.shared.set(IGNORED_KEY, notice.id);
    notice.end();
  }

  private get user(): UserFacts {
    return this.availability.facts('newMessage');
  }

  private get toldUpTo(): number {
    return this.tab.get<number>(TOLD_KEY) ?? 0;
  }

  /** Newest first, leaving out those that the user has only marked as unread. */
  private get unread(): Conversation[] {
    return this.session.conversations.known
      .filter((conversation) => conversation.unreadCount > 0 && lastId(conversation) > conversation.readUpTo)
      .toSorted((a, b) => lastId(b) - lastId(a));
  }

  private get worthTelling(): Conversation[] {
    return this.unread.filter((conversation) => isWorthTelling(factsOf(conversation)));
  }

  private async consider(unread: (readonly [Conversation, number, Message[]])[]): Promise<void> {
    const { clock, ended } = this.session.tasks;
    if (unread.length === 0) return;
    await Promise.all([clock.sleep(READING_GRACE_MS, ended), this.availability.settled()]);
    if (unread.some(([conversation, id]) => this.mayBeReadElsewhere(conversation, id)))
      await clock.sleep(LONGEST_READ_PAUSE_MS, ended);
    if (ended.aborted) return;
    const { toldUpTo } = this;
    // What came while this tab was not listening: before the sign-in, or during a gap.
    const missed = unread.filter(
      ([conversation, id]) =>
        this.isUndecided(conversation, id) && this.hasBacklog(conversation, toldUpTo === 0),
    );
    this.tab.set(
      TOLD_KEY,
      unread.reduce((newest, [, id]) => Math.max(newest, id), toldUpTo),
    );
    this.remind(missed.map(([conversation]) => conversation));
    // Read afresh, since a summary can bring a message just before its own event. A missed call has rung already.
    const news = unread.flatMap(([conversation, newest]) =>
      conversation.news
        .filter(({ id, type }) => id <= newest && type !== CALL_TYPE)
        .map(({ id }) => ({ conversation, id })),
    );
    for (const { conversation, id } of news.toSorted((a, b) => a.id - b.id)) this.tell(conversation, id);
  }

  private isUndecided({ readUpTo }: Conversation, messageId: number): boolean {
    return messageId > Math.max(readUpTo, this.toldUpTo);
  }

  private mayBeReadElsewhere(conversation: Conversation, messageId: number): boolean {
    const { timeline, readUpTo, readHere } = conversation;
    return (
      this.isUndecided(conversation, messageId) &&
      readUpTo > readHere &&
      followsBurst(messageId, timeline.messages, this.session.user.id, readUpTo)
    );
  }

  /** Once the user has been told, a line such as "Otto left" is no reason to tell them again. */
  private hasBacklog({ news, timeline: { last }, readUpTo }: Conversation, isFirst: boolean): boolean {
    return news.length === 0 && (isFirst || (!!last && isUnread(last, this.session.user.id, readUpTo)));
  }

  private remind(missed: Conversation[]): void {
    const { user, tasks } = this.session;
    const subject = (): Conversation[] => this.worthTelling.filter(({ id }) => !this.host.isShown(id));
    const cause = subject().find((conversation) => missed.includes(conversation));
    const isHeld = holdsReminder(this.host.shelf.get(IGNORE_KEY), user.id, tasks.clock.now());
    if (!cause || isHeld || !isEnabled(this.user)) return;
    this.endWhere(({ type }) => type === 'Reminder');
    this.raise({ type: 'Reminder', cause, messageId: lastId(cause), subject });
  }

  private tell(cause: Conversation, messageId: number): void {
    const { host, session } = this;
    const isDue = (): boolean =>
      isWorthTelling(factsOf(cause)) && cause.news.some(({ id }) => id === messageId);
    const turns = this.decided.get(cause) ?? new Map<number, boolean>();
    if (turns.has(messageId) || !cause.news.some(({ id }) => id === messageId)) return;
    const now = session.tasks.clock.now();
    const type = decide(this.user, factsOf(cause), {
      isOnStage: host.isShown(cause.id) && host.hasAttention(),
      earlier: cause.news.filter(({ id }) => turns.get(id)).length,
      areSummariesHeld: holdsSummary(host.shelf.get(IGNORE_KEY), session.user.id, now, messageId),
    });
    this.decided.set(cause, turns.set(messageId, type !== 'skipped'));
    if (type === 'UnreadMessage')
      this.raise({ type, cause, messageId, subject: () => (isDue() ? [cause] : []) });
    if (type !== 'Summary') return;
    host.shelf.set(IGNORE_KEY, ignoreRecord(session.user.id, now, messageId, host.summaryDelayMin?.()));
    this.endWhere((notice) => notice.cause === cause || notice.type === 'Reminder');
    const subject = (): Conversation[] => (isWorthTelling(factsOf(cause)) ? this.worthTelling : []);
    this.raise({ type, cause, messageId, subject });
  }

  private raise(parts: NoticeParts): void {
    const notice = new Notice(parts);
    if (notice.ended.aborted) return;
    this.live.add(notice);
    notice.ended.addEventListener('abort', () => this.live.delete(notice));
    this.host.present(notice, this.user);
  }

  private endWhere(test: (notice: Notice) => boolean): void {
    for (const notice of this.live) if (test(notice)) notice.end();
  }
}
