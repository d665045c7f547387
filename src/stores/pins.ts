import { action, makeObservable, observable } from 'mobx';
import type { ChatEvent } from '../api/backend.ts';
import type { Message } from '../rules/message.ts';
import { PersistentTask } from './persistent-task.ts';
import type { Feature, Session } from './session.ts';

/** Each conversation's pinned messages, however far back they are. */
export class Pins implements Feature {
  private readonly lists = observable.map<string, Message[]>({}, { deep: false });
  private readonly tasks = new Map<string, PersistentTask>();

  constructor(private readonly session: Session) {
    makeObservable<this, 'take'>(this, { take: action });
  }

  /** Newest first. The first call for a conversation fetches them. A view may call it as it draws. */
  of(id: string): Message[] {
    const { session } = this;
    if (!this.tasks.has(id)) {
      const task = new PersistentTask(session.tasks, async (signal) =>
        this.take(id, await (await session.services()).messages.pinned(id, signal)),
      );
      this.tasks.set(id, task);
      task.request();
    }
    const visibleFrom = session.conversations.find(id)?.summary?.visibleFrom ?? 0;
    return (this.lists.get(id) ?? []).filter((message) => message.id >= visibleFrom);
  }

  hear(event: ChatEvent): void {
    if (event.kind !== 'message-update') return;
    const { conversationId: id, message } = event;
    const task = this.tasks.get(id);
    // A reply that is on its way may be older than this event.
    if (message.isPinned || task?.isRunning || this.lists.get(id)?.some((pin) => pin.id === message.id))
      task?.request();
  }

  backfill(): void {
    for (const task of this.tasks.values()) task.request();
  }

  private take(id: string, messages: Message[]): void {
    this.lists.set(id, messages);
  }
}
