import { msg } from '@lit/localize';
import type { ReactElement } from 'react';
import { named, without } from '../../rules/contact-book.ts';
import type { Face } from '../../rules/group.ts';
import { isBotId } from '../../rules/ids.ts';
import type { Contacts } from '../../stores/contacts.ts';
import type { DrawnRow } from './row-list.tsx';
import { section } from './sections.tsx';

type Draw = (person: Face, tabIndex: number) => ReactElement;

/** Favourites, then each contact group, then whoever is in neither. */
export function contactSections({ all, groups, blocked }: Contacts, draw: Draw): DrawnRow[] {
  const shown = without(
    all,
    blocked.map(({ id }) => id),
  );
  const favorites = shown.filter(({ isFavorite }) => isFavorite);
  const placedIds = [...favorites.map(({ id }) => id), ...groups.flatMap(({ contactIds }) => contactIds)];
  return [
    ...section('favorites', msg('Favourites'), favorites, draw),
    ...groups.flatMap(({ id, name, contactIds }) => {
      const inside = new Set(contactIds);
      return section(
        `group:${id}`,
        name,
        shown.filter((contact) => inside.has(contact.id)),
        draw,
      );
    }),
    ...section(
      'contacts',
      placedIds.length > 0 ? msg('Other contacts') : msg('Contacts'),
      without(shown, placedIds),
      draw,
    ),
  ];
}

/** The contacts whose names fit and those whom the server `found`, each once: contacts, other people, bots. */
export function foundSections(
  contacts: Contacts,
  search: { terms: string[]; found: Face[]; excludedIds?: string[] },
  draw: Draw,
): DrawnRow[] {
  const { terms, found, excludedIds = [] } = search;
  const offered = without([...named(contacts.all, terms), ...found], excludedIds);
  const contactIds = new Set(contacts.all.map(({ id }) => id));
  const others = without(offered, contactIds);
  return [
    ...section(
      'contacts',
      msg('Contacts'),
      offered.filter(({ id }) => contactIds.has(id)),
      draw,
    ),
    ...section(
      'people',
      msg('People'),
      others.filter(({ id }) => !isBotId(id)),
      draw,
    ),
    ...section(
      'bots',
      msg('Bots'),
      others.filter(({ id }) => isBotId(id)),
      draw,
    ),
  ];
}
