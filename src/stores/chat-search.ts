import { runInAction } from 'mobx';
import type { MessageHit } from '../api/services.ts';
import { named, without } from '../rules/contact-book.ts';
import { typedText } from '../rules/markup.ts';
import { foldForSearch, searchTerms } from '../rules/search.ts';
import type { Conversation } from './conversation.ts';
import { Lookup } from './lookup.ts';
import type { Session } from './session.ts';

export type { MessageHit };

const HITS_PAGE_SIZE = 20;

interface Found {
  conversations: Conversation[];
  hits: MessageHit[];
  older: string | undefined;
}

async function find(session: Session, query: string, signal: AbortSignal, before?: Found): Promise<Found> {
  const { search } = await session.services();
  const [summaries, { items, older }] = await Promise.all([
    before ? [] : search.conversations(query, signal),
    search.messages(query, { from: before?.older, size: HITS_PAGE_SIZE }, signal),
  ]);
  // They join the list's own conversations, so that their rows follow events as any other does.
  const conversations = runInAction(() =>
    summaries.map((summary) => {
      const conversation = session.conversations.ensure(summary.id);
      conversation.applySummary(summary);
      return conversation;
    }),
  );
  return {
    conversations: before?.conversations ?? conversations,
    hits: [...(before?.hits ?? []), ...items],
    older,
  };
}

/** The user's own conversations, by name and by what was written in them. */
export class ChatSearch extends Lookup<Found> {
  constructor(private readonly session: Session) {
    super(session.tasks.clock, (query, signal, before) => find(session, query, signal, before));
  }

  /** Those that the page already has are there at once. */
  conversations(query: string): Conversation[] {
    const loaded = this.session.conversations.recents.map((conversation) => ({
      id: conversation.id,
      name: conversation.summary?.name ?? '',
      conversation,
    }));
    const near = named(loaded, searchTerms(query)).map(({ conversation }) => conversation);
    const far = this.found?.query === query ? this.found.value.conversations : [];
    return without([...near, ...far], []).filter(({ timeline }) => timeline.last);
  }

  /** Until the answer to `query` comes, those of the last answer that still fit. */
  hits(query: string): MessageHit[] {
    const terms = this.found?.query === query ? [] : searchTerms(query);
    return (this.found?.value.hits ?? []).filter(({ conversationId, message }) => {
      const conversation = this.session.conversations.find(conversationId);
      const [latest] = conversation?.timeline.from(message.id) ?? [];
      const isDeleted = latest?.id === message.id && latest.isDeleted;
      if (isDeleted || message.id < (conversation?.summary?.visibleFrom ?? 0)) return false;
      return terms.every((term) => foldForSearch(typedText(message)).includes(term));
    });
  }

  hasMore(query: string): boolean {
    return this.found?.query === query && this.found.value.older !== undefined;
  }
}
