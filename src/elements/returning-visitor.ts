/** Set once a message has been sent from this browser, and removed at sign-out. */
export const HAS_HISTORY_KEY = 'hasHistory';

/** All that is stored for one server has keys that start with this. */
export function shelfName(server: string): string {
  return `swc|${server}`;
}

/** A closed launcher connects only for someone who may be waiting for a reply. */
export function isReturningVisitor(server: string): boolean {
  try {
    return localStorage.getItem(`${shelfName(server)}|${HAS_HISTORY_KEY}`) !== null;
  } catch {
    return false;
  }
}
