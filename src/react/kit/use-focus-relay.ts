import { useLayoutEffect, useRef, type RefObject } from 'react';
import { focusFirst } from './focus-history.ts';

/**
 * For a box whose screens replace one another. When the control with the focus goes, the next screen
 * gets it, and when the box goes, the composer does. Focus that is elsewhere is never taken.
 */
export function useFocusRelay(): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    const view = box?.closest('.view');
    if (!box || !view) return undefined;
    let last: Node | undefined;
    const isLost = (): boolean => last?.isConnected === false && document.activeElement === document.body;
    const observer = new MutationObserver(() => isLost() && focusFirst(box));
    box.addEventListener('focusin', ({ target }) => (last = target as Node));
    observer.observe(box, { childList: true, subtree: true });
    return () => {
      observer.disconnect();
      queueMicrotask(() => isLost() && view.querySelector('textarea')?.focus({ preventScroll: true }));
    };
  }, []);
  return ref;
}
