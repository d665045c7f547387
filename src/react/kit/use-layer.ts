import { useLayoutEffect, useRef, type KeyboardEvent, type RefObject } from 'react';
import { isForInputMethod } from '../common/input-method.ts';
import { focusFirst, rememberFocus } from './focus-history.ts';

/** Makes all of the view inert but its topmost layer, and the menus over that. */
function cover(view: Element, leaving?: Element): void {
  const children = [...view.querySelectorAll<HTMLElement>(':scope > *')].filter(
    (child) => child !== leaving?.parentElement,
  );
  const top = children.findLastIndex((child) => child.querySelector(':scope > .sheet-layer'));
  children.forEach((child, index) => {
    child.inert = top >= 0 && (index < top || !child.matches('.over-view'));
  });
}

/** A control that goes while it has the focus would leave the keyboard outside, where Escape does nothing. */
function holdFocus(layer: HTMLElement): () => void {
  let last: Node | undefined;
  const note = ({ target }: Event): void => void (last = target as Node);
  const observer = new MutationObserver(() => {
    if (last?.isConnected === false && document.activeElement === document.body)
      layer.focus({ preventScroll: true });
  });
  layer.addEventListener('focusin', note);
  observer.observe(layer, { childList: true, subtree: true });
  return () => observer.disconnect();
}

/** A double click that opens or uncovers a layer would go on to press whatever has come under the pointer. */
function ignoreStrayClicks(layer: HTMLElement, view: Element): () => void {
  let isMeant = false;
  const listening = new AbortController();
  const judge = (event: Event): void => {
    const isInside = event.composedPath().includes(layer);
    if ((event as MouseEvent).detail <= 1) isMeant = isInside;
    else if (isInside && !isMeant) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const type of ['mousedown', 'click'])
    view.addEventListener(type, judge, { capture: true, signal: listening.signal });
  return () => listening.abort();
}

/** For what covers the view: it takes the focus while it is there, and gives it back. The host page stays usable. */
export function useLayer(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const layer = ref.current;
    const view = layer?.closest('.view');
    if (!layer || !view) return undefined;
    const restoreFocus = rememberFocus(layer);
    const letGo = holdFocus(layer);
    const heedClicks = ignoreStrayClicks(layer, view);
    const arrivals = new MutationObserver(() => cover(view));
    arrivals.observe(view, { childList: true });
    cover(view);
    focusFirst(layer);
    return () => {
      letGo();
      heedClicks();
      arrivals.disconnect();
      cover(view, layer);
      // After the commit, when it is known what is left and whether another layer has taken over.
      queueMicrotask(() => {
        cover(view);
        restoreFocus();
      });
    };
  }, []);
  return ref;
}

/** Escape closes the topmost thing alone, and not the launcher's panel too. */
export function onEscape(close: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== 'Escape' || isForInputMethod(event.nativeEvent)) return;
    // A search field would also clear itself, and a dialog of the page's own would close.
    event.preventDefault();
    event.stopPropagation();
    close();
  };
}
