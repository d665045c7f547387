import { TYPING_LIFETIME_MS } from '../../src/rules/message.ts';
import type { MemberRow, UserRow } from '../storage/schema.ts';
import type { Context } from './context.ts';

export interface TypingEvent {
  kind: 'typing';
  time: number;
  address: string;
  sender: Pick<UserRow, 'id' | 'displayName'>;
  isTyping: boolean;
}

interface Note {
  event: TypingEvent;
  /** The endpoints that have been given it. */
  takenBy: Set<string>;
  expiry: NodeJS.Timeout;
}

/** Typing is never stored. It waits here for a few seconds, so a client between two polls still sees it. */
export class TypingBoard {
  private readonly notesByReader = new Map<string, Map<string, Note>>();

  constructor(private readonly context: Context) {}

  post(reader: MemberRow, sender: TypingEvent['sender'], isTyping: boolean): void {
    this.erase(reader, sender.id);
    const notes = this.notesByReader.get(reader.userId) ?? new Map<string, Note>();
    this.notesByReader.set(reader.userId, notes);
    notes.set(`${reader.address} ${sender.id}`, {
      event: { kind: 'typing', time: this.context.now(), address: reader.address, sender, isTyping },
      takenBy: new Set(),
      expiry: setTimeout(() => this.erase(reader, sender.id), TYPING_LIFETIME_MS).unref(),
    });
    this.context.broker.publish(reader.userId, { kind: 'news' });
  }

  erase(reader: MemberRow, senderId: string): void {
    const notes = this.notesByReader.get(reader.userId);
    const key = `${reader.address} ${senderId}`;
    clearTimeout(notes?.get(key)?.expiry);
    notes?.delete(key);
    if (notes?.size === 0) this.notesByReader.delete(reader.userId);
  }

  /** What this endpoint has not been given yet. */
  take(userId: string, endpointId: string): TypingEvent[] {
    const notes = [...(this.notesByReader.get(userId)?.values() ?? [])];
    const fresh = notes.filter((note) => !note.takenBy.has(endpointId));
    for (const note of fresh) note.takenBy.add(endpointId);
    return fresh.map((note) => note.event);
  }
}
