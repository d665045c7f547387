import { action, makeObservable, observable } from 'mobx';
import type { Shelf } from '../platform/shelf.ts';

/** Before a conversation's id, it names the last prefill that was offered there. */
const PREFILL = 'prefill ';

/**
 * What has been typed and not sent, by conversation. Each change is stored twice: for this tab, where
 * no other can overwrite it, and for the origin, where it outlives the tab.
 */
export class Drafts {
  private readonly texts = observable.map<string, string>();
  private readonly shelves: Shelf[];

  constructor(shelf: Shelf, tabShelf: Shelf) {
    this.shelves = [shelf, tabShelf];
    for (const from of this.shelves)
      for (const id of from.keys()) this.texts.set(id, from.get<string>(id) ?? '');
    makeObservable(this, { set: action, prefill: action, takeOver: action });
  }

  get(conversationId: string): string {
    return this.texts.get(conversationId) ?? '';
  }

  set(conversationId: string, text: string): void {
    this.texts.set(conversationId, text);
    for (const shelf of this.shelves) shelf.set(conversationId, text || undefined);
  }

  /** Starts an empty draft, or replaces the last prefill if that is untouched. The same text is not offered twice running. */
  prefill(conversationId: string, text: string): void {
    const key = PREFILL + conversationId;
    const last = this.get(key);
    if (text === last) return;
    this.set(key, text);
    if (['', last].includes(this.get(conversationId))) this.set(conversationId, text);
  }

  /** What was typed on both sides is kept. A prefill gives way to it, and is not offered again. */
  takeOver(other: Drafts): void {
    const merged = [...other.texts].map(([id, text]) => {
      const typed = id.startsWith(PREFILL) ? [] : new Set([this.typed(id), other.typed(id)]);
      return [id, [...typed].filter(Boolean).join('\n') || text || this.get(id)] as const;
    });
    for (const [id, text] of merged) {
      this.set(id, text);
      other.set(id, '');
    }
  }

  private typed(id: string): string {
    return this.get(id) === this.get(PREFILL + id) ? '' : this.get(id);
  }
}
