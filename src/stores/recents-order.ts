import { makeObservable, observableRef, reaction } from 'mobx';
import type { Conversation } from './conversation.ts';

/** Above any message's id, and low enough for their sum to be exact. */
const PINNED = 2 ** 52;

/** Higher is nearer the top, and 0 is not in the list. */
function placeOf({ summary, timeline: { last } }: Conversation): number {
  return summary && last ? last.id + (summary.isPinned ? PINNED : 0) : 0;
}

/** The pinned conversations, and then the most recent first. A message moves its own entry, and nothing is sorted. */
export class RecentsOrder {
  private entries: { conversation: Conversation; place: number }[] = [];

  constructor() {
    makeObservable<this, 'entries'>(this, { entries: observableRef });
  }

  /** Those that are pinned, or whose last message is `floor` or later. */
  from(floor: number): Conversation[] {
    const lowest = Math.min(floor, PINNED);
    return this.entries.filter(({ place }) => place >= lowest).map(({ conversation }) => conversation);
  }

  follow(conversation: Conversation): void {
    reaction(
      () => placeOf(conversation),
      (place) => {
        const entries = this.entries.filter((entry) => entry.conversation !== conversation);
        const above = entries.findLastIndex(
          (entry) =>
            entry.place > place || (entry.place === place && entry.conversation.id > conversation.id),
        );
        if (place > 0) entries.splice(above + 1, 0, { conversation, place });
        this.entries = entries;
      },
      // Inside an action its first look is put off, and by then the conversation may have a place.
      { fireImmediately: true },
    );
  }
}
