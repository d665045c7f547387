export const MAX_NAME_LENGTH = 100;
/** What a guest is called until they give a name. */
export const DEFAULT_GUEST_NAME = 'Guest';

/** The server adds a number, so that staff can tell such guests apart. */
export function isUnnamed(guestName: string): boolean {
  return guestName.replace(/ \d{4}$/, '') === DEFAULT_GUEST_NAME;
}
