import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import { useRef, useState, type ReactElement } from 'react';
import { without } from '../../rules/contact-book.ts';
import type { Face } from '../../rules/group.ts';
import { searchTerms } from '../../rules/search.ts';
import { PeopleSearch } from '../../stores/people-search.ts';
import type { Session } from '../../stores/session.ts';
import { Avatar } from '../common/avatar.tsx';
import { Icon } from '../common/icon.tsx';
import { Loading } from '../common/placeholder.tsx';
import { useStyles } from '../common/use-styles.ts';
import { foundSections } from './contact-sections.ts';
import { LoadFailure } from './load-failure.tsx';
import { NoMatches } from './no-matches.tsx';
import styles from './people.css';
import { PersonRow } from './person-row.tsx';
import { RowList } from './row-list.tsx';
import { SearchField } from './search-field.tsx';
import { drawRow } from './sections.tsx';
import { useContacts } from './use-contacts.ts';
import { useLookup } from './use-lookup.ts';

interface PeoplePickerProps {
  session: Session;
  chosen: Face[];
  onChange: (chosen: Face[]) => void;
  /** Those who are not offered, beside the user and those whom the user has blocked. */
  excludedIds?: string[];
}

function Chips({ chosen, onRemove }: { chosen: Face[]; onRemove: (face: Face) => void }): ReactElement {
  return (
    <ul className="person-chips" aria-label={msg('Chosen')}>
      {chosen.map((face) => (
        <li key={face.id}>
          <button
            type="button"
            className="person-chip"
            part="chip"
            aria-label={msg(str`Remove ${face.name}`)}
            onClick={() => onRemove(face)}
          >
            <Avatar id={face.id} name={face.name} />
            <bdi className="one-line">{face.name}</bdi>
            <Icon name="close" />
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Chooses any number of contacts, other people and bots. It fills the rest of a `Sheet`. */
export const PeoplePicker = observer((props: PeoplePickerProps): ReactElement => {
  const { session, chosen, onChange, excludedIds = [] } = props;
  useStyles(styles);
  const ref = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  const terms = searchTerms(query);
  const contacts = useContacts(session);
  const search = useLookup(PeopleSearch, session, query);
  const chosenIds = new Set(chosen.map(({ id }) => id));

  function typeNext(): void {
    setTyped('');
    ref.current?.querySelector('input')?.focus();
  }
  function toggle({ id, name }: Face): void {
    onChange(chosenIds.has(id) ? without(chosen, [id]) : [...chosen, { id, name }]);
  }
  const draw = (person: Face, tabIndex: number): ReactElement => (
    <PersonRow
      {...{ session, person, terms, tabIndex }}
      isChosen={chosenIds.has(person.id)}
      onClick={() => {
        toggle(person);
        if (query) typeNext();
      }}
    />
  );

  const unwanted = [...excludedIds, ...contacts.blocked.map(({ id }) => id)];
  const rows = foundSections(contacts, { terms, found: search.matching(query), excludedIds: unwanted }, draw);
  const isWaiting = search.isBusy || (!contacts.isLoaded && !contacts.failure);
  const hint = msg('Search by name, user name or e-mail address.');
  return (
    <div ref={ref} className="people-picker" part="people-picker">
      <SearchField
        label={msg('Search people and bots')}
        part="people-search"
        value={typed}
        onChange={setTyped}
        onErase={() => onChange(chosen.slice(0, -1))}
      />
      {chosen.length > 0 && (
        <Chips
          chosen={chosen}
          onRemove={(face) => {
            toggle(face);
            typeNext();
          }}
        />
      )}
      <LoadFailure title={msg('Couldn’t load your contacts')} of={contacts} />
      <LoadFailure title={msg('Couldn’t search')} of={search} />
      {rows.length > 0 ? (
        <RowList key={query} label={msg('People')} rows={rows}>
          {drawRow}
        </RowList>
      ) : isWaiting ? (
        <Loading label={msg('Searching…')} />
      ) : (
        !search.failure && <NoMatches title={query ? undefined : msg('Find people')} detail={hint} />
      )}
    </div>
  );
});
