import { startOfDay } from './calendar.ts';

/** One sender's messages stand together while no more than this lies between them. */
export const GROUP_GAP_MS = 5 * 60 * 1000;

interface Line {
  senderId: string;
  time: number;
}

export function startsDay(previous: Line | undefined, line: Line): boolean {
  return !previous || startOfDay(previous.time) < startOfDay(line.time);
}

export function areGrouped(earlier: Line | undefined, later: Line | undefined): boolean {
  if (!earlier || !later) return false;
  return (
    earlier.senderId === later.senderId &&
    later.time - earlier.time <= GROUP_GAP_MS &&
    !startsDay(earlier, later)
  );
}
