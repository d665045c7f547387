import { useEffect, useRef, type DOMAttributes } from 'react';

const LONG_PRESS_MS = 500;

export type Anchor = Element | { x: number; y: number };

/** A right click, the context-menu key, or a long press, for which Safari sends no event of its own. */
export function useMenuGestures(onOpen: (anchor: Anchor) => void): DOMAttributes<HTMLElement> {
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const wasLong = useRef(false);
  const cancel = (): void => clearTimeout(timer.current);
  useEffect(() => cancel, []);
  return {
    onContextMenu(event) {
      event.preventDefault();
      cancel();
      onOpen({ x: event.clientX, y: event.clientY });
    },
    onPointerDown({ pointerType, clientX: x, clientY: y }) {
      cancel();
      wasLong.current = false;
      if (pointerType === 'mouse') return;
      timer.current = setTimeout(() => {
        wasLong.current = true;
        onOpen({ x, y });
      }, LONG_PRESS_MS);
    },
    onPointerUp: cancel,
    // The browser cancels a touch once it has become a scroll.
    onPointerCancel: cancel,
    // Lifting the finger would otherwise click the row, or the menu that is now under it.
    onTouchEnd: (event) => wasLong.current && event.cancelable && event.preventDefault(),
  };
}
