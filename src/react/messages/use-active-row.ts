import { useEffect, useState, type RefObject } from 'react';
import { rowAround } from './row-elements.ts';

export interface ActiveRow {
  row: HTMLElement | undefined;
  hasFocus: boolean;
}

/** The row that was last pointed at, tapped or focused. */
export function useActiveRow(scrollerRef: RefObject<HTMLElement | null>): ActiveRow {
  const [row, setRow] = useState<HTMLElement>();
  const [focused, setFocused] = useState<HTMLElement>();
  useEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller) return undefined;
    const find = (state: string): HTMLElement | undefined =>
      scroller.querySelector<HTMLElement>(`[data-key]${state}`) ?? undefined;
    const follow = (target: EventTarget | null): void => {
      const around = scroller.contains(target as Node) ? rowAround(target) : undefined;
      setFocused(around);
      setRow(around);
    };
    const listening = new AbortController();
    const onMouse = (
      type: 'pointermove' | 'pointerleave',
      next: (event: Event) => HTMLElement | undefined,
    ): void =>
      // A finger that scrolls points at nothing. Its tap gives a row the focus.
      scroller.addEventListener(
        type,
        (event) => event.pointerType !== 'touch' && setRow(next(event)),
        listening,
      );
    onMouse('pointermove', ({ target }) => rowAround(target));
    onMouse('pointerleave', () => find(':is(:focus-visible, :has(:focus-visible))'));
    scroller.addEventListener('focusin', ({ target }) => follow(target), listening);
    scroller.addEventListener(
      'focusout',
      // Pressing another row's toolbar must not take that toolbar away before the click.
      ({ relatedTarget, target }) => {
        if (scroller.contains(relatedTarget as Node)) return;
        setFocused(undefined);
        setRow((known) => (known === rowAround(target) && !known?.matches(':hover') ? undefined : known));
      },
      listening,
    );
    // This code is fetched on the first touch of the transcript, which is over by now.
    follow(find(':focus-within') ?? null);
    setRow((known) => known ?? find(':hover'));
    return () => listening.abort();
  }, [scrollerRef]);
  return { row, hasFocus: row === focused };
}
