import { msg } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useId, type ReactElement } from 'react';
import { Placeholder } from '../common/placeholder.tsx';
import { lazyView } from '../common/lazy-view.ts';
import { RowList } from '../people/row-list.tsx';
import { RecentRow, type RowContext } from './recent-row.tsx';

const LoadFailure = lazyView(async () => (await import('../people/load-failure.tsx')).LoadFailure);

const FILTERS = ['all', 'unread', 'favorites'] as const;
export type Filter = (typeof FILTERS)[number];

export function Filters({
  filter,
  onChange,
}: {
  filter: Filter;
  onChange: (filter: Filter) => void;
}): ReactElement {
  const name = useId();
  const labels = { all: msg('All'), unread: msg('Unread'), favorites: msg('Favourites') };
  return (
    <div className="recents-filters" role="radiogroup" aria-label={msg('Show')}>
      {FILTERS.map((value) => (
        <label key={value} part={value === filter ? 'filter chosen' : 'filter'}>
          <input type="radio" name={name} checked={value === filter} onChange={() => onChange(value)} />
          {labels[value]}
        </label>
      ))}
    </div>
  );
}

function Empty({ filter }: { filter: Filter }): ReactElement {
  if (filter === 'unread')
    return (
      <Placeholder picture="check" title={msg('Nothing unread')} detail={msg('You’re all caught up.')} />
    );
  if (filter === 'favorites')
    return (
      <Placeholder
        picture="person"
        title={msg('No favourites yet')}
        detail={msg('Add one from a conversation’s menu.')}
      />
    );
  return (
    <Placeholder
      picture="chat"
      title={msg('No conversations yet')}
      detail={msg('New messages will show up here.')}
    />
  );
}

interface FilteredListProps {
  context: RowContext;
  filter: Filter;
  /** Opening an unread conversation reads it, and its row should not go from under the pointer. */
  keptId: string | undefined;
}

export const FilteredList = observer(({ context, filter, keptId }: FilteredListProps): ReactElement => {
  const { conversations } = context.session;
  const { range } = conversations;
  const rows =
    filter === 'all'
      ? conversations.recents
      : conversations.ordered.filter((conversation) =>
          filter === 'unread'
            ? conversation.unreadCount > 0 || conversation.id === keptId
            : conversation.summary?.isFavorite,
        );
  if (rows.length === 0) return <Empty filter={filter} />;
  return (
    <>
      <RowList
        key={filter}
        label={msg('Conversations')}
        rows={rows}
        onNearEnd={filter === 'all' ? () => range.loadOlder() : undefined}
      >
        {(conversation, tabIndex) => <RecentRow {...{ context, conversation, tabIndex }} />}
      </RowList>
      {range.failure && !context.session.isReconnecting && (
        <LoadFailure title={msg('Couldn’t load more conversations')} of={range} />
      )}
    </>
  );
});
