import { createContext, use, useInsertionEffect } from 'react';

export const AdoptStyles = createContext<(css: string) => void>(() => undefined);

/** For a view that loads on demand: adds its style sheet to the element that it is drawn in. */
export function useStyles(css: string): void {
  const adopt = use(AdoptStyles);
  useInsertionEffect(() => adopt(css), [adopt, css]);
}
