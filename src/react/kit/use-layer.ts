import { useLayoutEffect, useRef, type KeyboardEvent, type RefObject } from 'react';
import { focusFirst, rememberFocus } from './focus-history.ts';

/** Makes everything in the view but `layer` and its ancestors inert. Returns what undoes that. */
function coverOthers(layer: Element): () => void {
  const covered: HTMLElement[] = [];
  for (let inner = layer; inner.parentElement && !inner.matches('.view'); inner = inner.parentElement) {
    for (const other of inner.parentElement.children) {
      if (other !== inner && other instanceof HTMLElement && !other.inert) covered.push(other);
    }
  }
  for (const element of covered) element.inert = true;
  return () => covered.forEach((element) => (element.inert = false));
}

/** For what covers the view: it takes the focus while it is there, and gives it back. The host page stays usable. */
export function useLayer(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const layer = ref.current;
    if (!layer) return undefined;
    const restoreFocus = rememberFocus(layer);
    const uncover = coverOthers(layer);
    focusFirst(layer);
    return () => {
      uncover();
      // After the commit, when it is known what is left and whether another layer has taken over.
      queueMicrotask(restoreFocus);
    };
  }, []);
  return ref;
}

/** Escape closes the topmost thing alone, and not the launcher's panel too. */
export function onEscape(close: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
    event.stopPropagation();
    close();
  };
}
