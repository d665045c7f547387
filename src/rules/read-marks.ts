import type { Message } from './message.ts';

/** Short enough for the next mark to reach the user's other tabs before they show a toast. */
const FIRST_READ_PAUSE_MS = 300;
export const LONGEST_READ_PAUSE_MS = 2400;
/** The pause in which a message came and the one before it, with time for their requests. */
const BURST_MS = 3 * LONGEST_READ_PAUSE_MS;

/** The pause after a read mark that stands for this many reads. It doubles for as long as a burst lasts. */
export function nextReadPauseMs(lastPauseMs: number, reads: number): number {
  const longer = Math.min(2 * lastPauseMs, LONGEST_READ_PAUSE_MS);
  return Math.max(reads > 1 ? longer : 0, FIRST_READ_PAUSE_MS);
}

/** Whether a tab that has marked up to `readUpTo` may have been in a long pause as a message came. Ids are times. */
export function followsBurst(
  messageId: number,
  messages: readonly Message[],
  myId: string,
  readUpTo: number,
): boolean {
  const since = messageId - BURST_MS;
  const read = messages.filter(({ id, senderId }) => id > since && id <= readUpTo && senderId !== myId);
  // A page that has just loaded does not know how many were read.
  return read.length > 1 || (readUpTo > since && messages.every(({ id }) => id > since));
}
