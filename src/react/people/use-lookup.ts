import { useEffect, useMemo } from 'react';
import type { Lookup } from '../../stores/lookup.ts';
import type { Session } from '../../stores/session.ts';

/** A search of that kind, which follows `query` for as long as the view is there. */
export function useLookup<T extends Pick<Lookup<unknown>, 'ask' | 'stop'>>(
  Kind: new (session: Session) => T,
  session: Session,
  query: string,
): T {
  const lookup = useMemo(() => new Kind(session), [Kind, session]);
  useEffect(() => {
    lookup.ask(query);
    return () => lookup.stop();
  }, [lookup, query]);
  return lookup;
}
