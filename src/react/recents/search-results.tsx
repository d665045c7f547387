import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useState, type ReactElement } from 'react';
import { without } from '../../rules/contact-book.ts';
import { markMatches } from '../../rules/matches.ts';
import { searchTerms } from '../../rules/search.ts';
import { ChatSearch } from '../../stores/chat-search.ts';
import { PeopleSearch } from '../../stores/people-search.ts';
import { Loading } from '../common/placeholder.tsx';
import { useStyles } from '../common/use-styles.ts';
import { LoadFailure } from '../people/load-failure.tsx';
import { MarkedText } from '../people/marked-text.tsx';
import { NoMatches } from '../people/no-matches.tsx';
import styles from '../people/people.css';
import { PersonRow } from '../people/person-row.tsx';
import { RowList, type DrawnRow } from '../people/row-list.tsx';
import { drawRow, section } from '../people/sections.tsx';
import { useLookup } from '../people/use-lookup.ts';
import { HitRow } from './hit-row.tsx';
import { RecentRow, type RowContext } from './recent-row.tsx';

/** So many conversations and people come before the messages, until all are asked for. */
const FIRST_FEW = 5;

/** The row goes once it is used, and the first new result takes its place and its focus. */
function moreRow(id: string, label: string, onClick: () => void): DrawnRow {
  const draw = (tabIndex: number): ReactElement => (
    <button type="button" className="more-results" part="more" tabIndex={tabIndex} onClick={onClick}>
      {label}
    </button>
  );
  return { id, draw };
}

export const SearchResults = observer(
  ({ context, query }: { context: RowContext; query: string }): ReactElement => {
    useStyles(styles);
    const { session, onChoose } = context;
    const chats = useLookup(ChatSearch, session, query);
    const directory = useLookup(PeopleSearch, session, query);
    /** For each section, the query for which it was opened out. */
    const [opened, setOpened] = useState<Partial<Record<string, string>>>({});
    const terms = searchTerms(query);

    function firstFew(id: string, label: string, rows: DrawnRow[]): DrawnRow[] {
      const shown = rows.slice(0, FIRST_FEW + 1);
      if (opened[id] === query || rows.length <= shown.length + 1) return rows;
      return [...shown, moreRow(`more-${id}`, label, () => setOpened({ ...opened, [id]: query }))];
    }

    const conversations = chats.conversations(query);
    const people = without(
      directory.matching(query),
      conversations.map(({ id }) => id),
    );
    const hits = chats.hits(query).map((hit) => ({ id: `${hit.conversationId}/${hit.message.id}`, hit }));
    const conversationRows = section(
      'chats',
      msg('Conversations'),
      conversations,
      (conversation, tabIndex) => (
        <RecentRow
          {...{ context, conversation, tabIndex }}
          markedName={<MarkedText stretches={markMatches(conversation.summary?.name ?? '', terms)} />}
        />
      ),
    );
    const peopleRows = section(
      'people',
      session.user.isGuest ? msg('Bots') : msg('People and bots'),
      people,
      (person, tabIndex) => (
        <PersonRow {...{ session, person, terms, tabIndex }} onClick={() => onChoose(person.id)} />
      ),
    );
    const rows = [
      ...firstFew('chats', msg('More conversations'), conversationRows),
      ...firstFew('people', msg('More people'), peopleRows),
      ...section('hits', msg('Messages'), hits, ({ hit }, tabIndex) => (
        <HitRow {...{ context, hit, terms, tabIndex }} />
      )),
      ...(chats.hasMore(query)
        ? [moreRow(`more-hits-${hits.length}`, msg('More messages'), () => chats.more())]
        : []),
    ];
    const failure = chats.failure ?? directory.failure;
    const retry = (): void => [chats, directory].forEach((lookup) => lookup.failure && lookup.retry());
    const isWaiting = [chats, directory].some((lookup) => !lookup.failure && lookup.found?.query !== query);
    return (
      <>
        <LoadFailure title={msg('Couldn’t search')} of={{ failure, retry }} />
        {rows.length > 0 ? (
          <RowList key={query} label={msg('Search results')} rows={rows}>
            {drawRow}
          </RowList>
        ) : isWaiting ? (
          <Loading label={msg('Searching…')} />
        ) : (
          !failure && <NoMatches detail={msg('Check the spelling, or try fewer words.')} />
        )}
      </>
    );
  },
);
