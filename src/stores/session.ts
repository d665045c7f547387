import { action, makeObservable, observableRef, reaction } from 'mobx';
import type { Backend } from '../api/backend.ts';
import type { Cancel } from '../platform/clock.ts';
import type { Platform } from '../platform/platform.ts';
import type { EventStream } from '../realtime/event-stream.ts';
import type { ConnectionStatus, TransportChoice } from '../realtime/feed.ts';
import type { OpenStream } from '../realtime/open-stream.ts';
import type { RequestFailure } from '../rules/failure.ts';
import { escapeMarkup, typedText } from '../rules/markup.ts';
import type { Message } from '../rules/message.ts';
import { problemOf } from '../rules/problem.ts';
import type { User } from '../rules/sign-in-machine.ts';
import { chimeFor } from './chime.ts';
import type { Emit, MessageDetail } from './client-events.ts';
import { ConversationList } from './conversation-list.ts';
import type { Conversation } from './conversation.ts';
import type { Outbox, OutboxItem } from './outbox.ts';
import type { Tasks } from './persistent-task.ts';
import { Sender } from './sender.ts';

/** A message that is read as it arrives never shows in the count. */
const UNREAD_DEBOUNCE_MS = 100;
const RESEND_MS = 15_000;

export interface SessionParts {
  user: User;
  backend: Backend;
  outbox: Outbox;
  openStream: OpenStream;
  transport: TransportChoice;
  platform: Pick<Platform, 'clock' | 'speaker' | 'tabs'>;
  ended: AbortSignal;
  emit: Emit;
  wantsSound(): boolean;
}

function detailOf(conversationId: string, message: Message): MessageDetail {
  return { conversationId, id: String(message.id), senderId: message.senderId, text: typedText(message) };
}

/** Everything that belongs to one sign-in. It is dropped whole, so a late reply has nowhere to write. */
export class Session {
  readonly user: User;
  readonly outbox: Outbox;
  readonly sender: Sender;
  readonly conversations: ConversationList;
  readonly stream: EventStream;
  connection: ConnectionStatus;
  /** Whether the connection has been lost since it last worked. A first attempt is not worth a notice. */
  isReconnecting = false;
  private readonly tasks: Tasks;
  private readonly reported = new WeakSet<OutboxItem>();
  private cancelResend: Cancel | undefined;

  constructor(private readonly parts: SessionParts) {
    const { user, backend, platform, ended, emit } = parts;
    this.user = user;
    this.connection = { state: 'connecting', transport: parts.transport === 'poll' ? 'poll' : 'socket' };
    this.outbox = parts.outbox;
    this.stream = parts.openStream(parts.transport, {
      events: (events) => this.conversations.apply(events),
      gap: () => this.conversations.backfill(),
      status: (status) => this.setConnection(status),
      unavailable: () => emit({ type: 'problem', problem: { kind: 'service-unavailable' } }),
    });
    this.tasks = { clock: platform.clock, unfinished: new Set(), ready: this.stream.anchored, ended };
    this.conversations = new ConversationList(backend.recents, {
      myId: user.id,
      chat: backend.chat,
      tasks: this.tasks,
      sighted: (conversation, message) => this.settleSend(conversation, message),
      received: (conversation, message) => this.announce(conversation, message),
    });
    this.sender = new Sender(this.outbox, backend.chat, ended, {
      stored: (item, id) => this.confirm(item, id),
      failed: (item, failure) => this.reportFailedSend(item, failure),
    });
    makeObservable<this, 'setConnection' | 'confirm'>(this, {
      connection: observableRef,
      isReconnecting: observableRef,
      setConnection: action,
      confirm: action,
    });

    this.reportUnread();
    ended.addEventListener('abort', () => {
      this.stream.stop();
      this.cancelResend?.();
      for (const task of this.tasks.unfinished) task.hurry();
    });
  }

  start(): void {
    this.parts.emit({ type: 'connection-change', detail: this.connection });
    this.conversations.range.refresh();
    this.sender.flushAll();
  }

  send(conversationId: string, text: string): void {
    // Older messages that another tab left go first.
    this.outbox.reload();
    this.outbox.add(conversationId, text);
    this.sender.flush(conversationId);
    if (this.connection.state === 'offline') this.stream.check();
  }

  private reportUnread(): void {
    const { emit, ended, platform } = this.parts;
    let reported = 0;
    const report = (count: number): void => {
      if (count !== reported) emit({ type: 'unread-change', detail: { count } });
      reported = count;
    };
    reaction(() => this.conversations.unreadCount, report, {
      scheduler: (run) => platform.clock.after(UNREAD_DEBOUNCE_MS, run),
      signal: ended,
    });
    ended.addEventListener('abort', () => report(0));
  }

  private setConnection(status: ConnectionStatus): void {
    const previous = this.connection;
    if (status.state === previous.state && status.transport === previous.transport) return;
    this.connection = status;
    const wasReconnecting = this.isReconnecting;
    const isFirstAttempt =
      status.state === 'connecting' && previous.state === 'connecting' && !wasReconnecting;
    this.isReconnecting = status.state !== 'online' && !isFirstAttempt;
    if (status.state === 'online' && (wasReconnecting || this.sender.stalled.size > 0)) {
      this.sender.flushAll();
      for (const task of this.tasks.unfinished) task.hurry();
    }
    this.parts.emit({ type: 'connection-change', detail: status });
  }

  /** Version 0 lets the server's own copy replace this one. */
  private confirm(item: OutboxItem, id: number): void {
    const conversation = this.conversations.ensure(item.conversationId);
    conversation.add([
      {
        id,
        version: 0,
        clientId: item.clientId,
        senderId: this.user.id,
        senderName: this.user.displayName,
        type: 'RichText',
        content: escapeMarkup(item.text),
        isEdited: false,
        isDeleted: false,
      },
    ]);
    conversation.describe();
  }

  /** Whichever way a message of ours shows up, by reply, event or history, it is stored and leaves the outbox. */
  private settleSend(conversation: Conversation, message: Message): void {
    if (message.senderId !== this.user.id) return;
    const item = this.outbox.in(conversation.id).find(({ clientId }) => clientId === message.clientId);
    if (!item) return;
    // A tab that was behind may have put back an item that this one had settled.
    const isNews = !conversation.rowKeys.has(message.id);
    conversation.rowKeys.set(message.id, item.clientId);
    this.outbox.remove(item.clientId);
    if (isNews) this.parts.emit({ type: 'message-sent', detail: detailOf(conversation.id, message) });
    if (this.sender.stalled.has(conversation.id)) this.sender.flush(conversation.id);
  }

  private announce(conversation: Conversation, message: Message): void {
    const { emit, platform, ended } = this.parts;
    emit({ type: 'message', detail: detailOf(conversation.id, message) });
    const canPlay = (): boolean => !ended.aborted && this.parts.wantsSound() && platform.speaker.canPlay();
    void chimeFor(conversation, message, { ...platform, speaker: { ...platform.speaker, canPlay } });
  }

  private reportFailedSend(item: OutboxItem, failure: RequestFailure): void {
    const { conversationId } = item;
    if (failure.isTransient) {
      this.stream.check();
      this.cancelResend?.();
      this.cancelResend = this.parts.platform.clock.after(RESEND_MS, () => this.sender.resume());
      // While the connection is down the message is only waiting, and a try that fails again is not news.
      if (this.connection.state !== 'online' || this.reported.has(item)) return;
      this.reported.add(item);
    }
    this.parts.emit({ type: 'problem', problem: problemOf(failure), conversationId });
  }
}
