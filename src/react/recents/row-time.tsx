import type { ReactElement } from 'react';
import { dayName, timeOfDay } from '../common/dates.ts';

export function RowTime({ time, today }: { time: number; today: number }): ReactElement {
  return (
    <time className="recent-time" dateTime={new Date(time).toISOString()}>
      <bdi>{time >= today ? timeOfDay(time) : dayName(time, today, 'short')}</bdi>
    </time>
  );
}
