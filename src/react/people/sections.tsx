import type { ReactElement } from 'react';
import type { DrawnRow } from './row-list.tsx';

/** The rows under a heading, or nothing if there are none. `id` keeps apart one person's rows in two sections. */
export function section<T extends { id: string }>(
  id: string,
  title: string,
  items: readonly T[],
  draw: (item: T, tabIndex: number) => ReactElement,
): DrawnRow[] {
  if (items.length === 0) return [];
  const heading = { id, isHeading: true, draw: () => <h3 className="rows-title">{title}</h3> };
  return [heading, ...sectionRows(id, items, draw)];
}

export function sectionRows<T extends { id: string }>(
  id: string,
  items: readonly T[],
  draw: (item: T, tabIndex: number) => ReactElement,
): DrawnRow[] {
  return items.map((item) => ({ id: `${id}/${item.id}`, draw: (tabIndex) => draw(item, tabIndex) }));
}

export function drawRow(row: DrawnRow, tabIndex: number): ReactElement {
  return row.draw(tabIndex);
}
