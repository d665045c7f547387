import { msg } from '@lit/localize';
import { startOfDay } from '../../rules/calendar.ts';

const WEEK_DAYS = 7;

const formats = {
  time: new Intl.DateTimeFormat(undefined, { hour: 'numeric', minute: '2-digit' }),
  full: new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'short' }),
};

export function timeOfDay(time: number): string {
  return formats.time.format(time);
}

export function fullDate(time: number): string {
  return formats.full.format(time);
}

/** "Today", "Yesterday", a weekday within the last week, and otherwise the date. */
export function dayName(time: number, today: number, width: 'long' | 'short'): string {
  if (time >= today && time < startOfDay(today, 1)) return msg('Today');
  if (time < today && time >= startOfDay(today, -1)) return msg('Yesterday');
  const date = new Date(time);
  if (time < today && time >= startOfDay(today, 1 - WEEK_DAYS))
    return date.toLocaleDateString(undefined, { weekday: width });
  const year = date.getFullYear() === new Date(today).getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(undefined, { day: 'numeric', month: width, year });
}
