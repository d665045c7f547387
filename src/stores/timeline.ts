import { action, makeObservable, observableRef } from 'mobx';
import type { Message } from '../rules/message.ts';

/** One conversation's stored messages. History, send replies and events all come in by `upsert`. */
export class Timeline {
  /** Oldest first. */
  messages: readonly Message[] = [];

  constructor() {
    makeObservable(this, { messages: observableRef, upsert: action, remove: action });
  }

  get last(): Message | undefined {
    return this.messages.at(-1);
  }

  /** Messages may come twice and in any order. Of two copies, the higher version stays. */
  upsert(arrivals: readonly Message[]): void {
    let next: Message[] | undefined;
    for (const message of arrivals) {
      const index = firstIndexFrom(next ?? this.messages, message.id);
      const known = (next ?? this.messages)[index];
      const isKnown = known?.id === message.id;
      if (isKnown && known.version >= message.version) continue;
      (next ??= [...this.messages]).splice(index, isKnown ? 1 : 0, message);
    }
    if (next) this.messages = next;
  }

  remove(ids: ReadonlySet<number>): void {
    if (ids.size > 0) this.messages = this.messages.filter((message) => !ids.has(message.id));
  }

  /** Those with this id or a higher one. */
  from(id: number): readonly Message[] {
    return this.messages.slice(firstIndexFrom(this.messages, id));
  }
}

function firstIndexFrom(messages: readonly Message[], id: number): number {
  let low = 0;
  for (let high = messages.length; low < high;) {
    const middle = (low + high) >>> 1;
    if ((messages[middle]?.id ?? Infinity) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}
