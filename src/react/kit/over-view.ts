import { createElement, useState, type ReactElement, type ReactNode, type SyntheticEvent } from 'react';
import { createPortal } from 'react-dom';

/** React would pass these on to the row or form that the layer is written in. The page still hears them. */
const KEPT_INSIDE = Object.fromEntries(
  ['Click', 'DoubleClick', 'ContextMenu', 'PointerDown', 'KeyDown', 'Focus', 'Blur', 'Submit'].map((name) => [
    `on${name}`,
    (event: SyntheticEvent) => void (event.isPropagationStopped = () => true),
  ]),
);

/** Draws its children as the last thing in the view, wherever it stands, so that no row or scroller confines them. */
export function OverView({ children }: { children: ReactNode }): ReactElement {
  const [view, setView] = useState<Element | null>(null);
  const find = (marker: Element | null): void =>
    setView((known) => known ?? marker?.closest('.view') ?? null);
  return view
    ? createPortal(createElement('div', { className: 'over-view', ...KEPT_INSIDE }, children), view)
    : createElement('span', { hidden: true, ref: find });
}
