import { useEffect, useEffectEvent, type RefObject } from 'react';
import { flushSync } from 'react-dom';

export type FieldRef = RefObject<HTMLTextAreaElement | null>;

/** Hears the composer's keys first. One for which `take` is true goes no further, so Escape leaves a launcher open. */
export function useFieldKeys(
  fieldRef: FieldRef,
  turn: 'before' | 'after',
  take: (key: string) => boolean,
): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // React cannot tell that an event in a shadow tree is urgent, and the next key may come before it draws.
    if (event.shiftKey || !flushSync(() => take(event.key))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: turn === 'before', signal: listening.signal };
    fieldRef.current?.addEventListener('keydown', (event) => onKeyDown(event), options);
    return () => listening.abort();
  }, [fieldRef, turn]);
}
