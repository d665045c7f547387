import { action, makeObservable, observable } from 'mobx';
import type { Shelf } from '../platform/shelf.ts';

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
    const key = `prefill ${conversationId}`;
    const last = this.get(key);
    if (text === last) return;
    this.set(key, text);
    if (['', last].includes(this.get(conversationId))) this.set(conversationId, text);
  }

  takeOver(other: Drafts): void {
    for (const [id, text] of other.texts) {
      if (text && text !== this.get(id)) this.set(id, [this.get(id), text].filter(Boolean).join('\n'));
      other.set(id, '');
    }
  }
}
