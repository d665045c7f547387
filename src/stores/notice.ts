import { computed, makeObservable, when } from 'mobx';
import type { Message } from '../rules/message.ts';
import type { NotificationType } from '../rules/notification.ts';
import type { Conversation } from './conversation.ts';

export interface NoticeParts {
  type: Exclude<NotificationType, 'Calling'>;
  /** The conversation and the message that set it off. */
  cause: Conversation;
  messageId: number;
  /** What it is about now, newest first. It ends when there is nothing left. */
  subject: () => Conversation[];
}

/** One notification, from when it is raised until it is answered or has lost its point. */
export class Notice {
  /** The same in each of the user's tabs. */
  readonly id: string;
  readonly type: NoticeParts['type'];
  readonly cause: Conversation;
  readonly messageId: number;
  readonly ended: AbortSignal;
  private readonly ending = new AbortController();

  constructor(private readonly parts: NoticeParts) {
    ({ type: this.type, cause: this.cause, messageId: this.messageId } = parts);
    this.id = `${parts.type}/${parts.cause.id}/${parts.messageId}`;
    this.ended = this.ending.signal;
    makeObservable(this, { conversations: computed });
    const stop = when(
      () => this.conversations.length === 0,
      () => this.end(),
    );
    this.ended.addEventListener('abort', stop);
  }

  get conversations(): Conversation[] {
    return this.parts.subject();
  }

  /** As it reads now. Only a notice of a single message has one. */
  get message(): Message | undefined {
    return this.type === 'UnreadMessage'
      ? this.cause.news.find(({ id }) => id === this.messageId)
      : undefined;
  }

  end(): void {
    this.ending.abort();
  }
}
