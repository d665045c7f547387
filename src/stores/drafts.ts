import { action, makeObservable, observable } from 'mobx';
import type { Shelf } from '../platform/shelf.ts';

/** What has been typed and not sent, by conversation. Each change is stored at once. */
export class Drafts {
  private readonly texts = observable.map<string, string>();

  constructor(private readonly shelf: Shelf) {
    for (const id of shelf.keys()) this.texts.set(id, shelf.get<string>(id) ?? '');
    makeObservable(this, { set: action, takeOver: action });
  }

  get(conversationId: string): string {
    return this.texts.get(conversationId) ?? '';
  }

  set(conversationId: string, text: string): void {
    this.texts.set(conversationId, text);
    this.shelf.set(conversationId, text || undefined);
  }

  /** Moves here what was typed before sign-in. */
  takeOver(other: Drafts): void {
    for (const [id, text] of other.texts) {
      if (text && text !== this.get(id)) this.set(id, [this.get(id), text].filter(Boolean).join('\n'));
      other.set(id, '');
    }
  }
}
