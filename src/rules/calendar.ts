/** Midnight in the reader's time zone, `offset` days from the day that holds `time`. */
export function startOfDay(time: number, offset = 0): number {
  const date = new Date(time);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + offset).getTime();
}
