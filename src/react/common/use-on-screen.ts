import { useCallback, type RefCallback } from 'react';

/** A ref that tells whether its element can be seen: not hidden, and not scrolled out of the page. */
export function useOnScreen(onChange: (isOnScreen: boolean) => void): RefCallback<HTMLElement> {
  return useCallback(
    (element: HTMLElement) => {
      const observer = new IntersectionObserver((entries) =>
        onChange(entries.at(-1)?.isIntersecting ?? false),
      );
      observer.observe(element);
      return () => {
        observer.disconnect();
        onChange(false);
      };
    },
    [onChange],
  );
}
