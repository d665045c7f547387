export const MAX_NAME_LENGTH = 100;
/** What a guest is called until they give a name. */
export const DEFAULT_GUEST_NAME = 'Guest';
