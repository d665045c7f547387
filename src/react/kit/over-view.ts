import { createElement, Fragment, useState, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';

/** Draws its children as the last thing in the view, wherever it stands, so that no row or scroller confines them. */
export function OverView({ children }: { children: ReactNode }): ReactElement {
  const [view, setView] = useState<Element | null>(null);
  const find = (marker: Element | null): void =>
    setView((known) => known ?? marker?.closest('.view') ?? null);
  return createElement(
    Fragment,
    null,
    view ? createPortal(children, view) : createElement('span', { hidden: true, ref: find }),
  );
}
