/** Milliseconds since the epoch. `end` is exclusive, and equals `start` for an exact instant. */
export interface Period {
  start: number;
  end: number;
  /** It is a length of time counted from now, which a change of the clocks does not alter. */
  fromNow?: true;
}

export type Unit = "minute" | "hour" | "day" | "week" | "month" | "quarter" | "year";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const MILLISECONDS = { minute: MINUTE, hour: HOUR, day: DAY, week: 7 * DAY };
const MONTHS = { month: 1, quarter: 3, year: 12 };
/** 5 January 1970. */
const A_MONDAY = 4 * DAY;

function isInMonths(unit: Unit): unit is keyof typeof MONTHS {
  return unit in MONTHS;
}

/** Unlike Date.UTC, this does not read the years 0 to 99 as 1900 to 1999. */
function midnight(year: number, month: number, day: number): number {
  return new Date(0).setUTCFullYear(year, month - 1, day);
}

export function instant(time: number): Period {
  return { start: time, end: time };
}

export function yearOf(time: number): number {
  return new Date(time).getUTCFullYear();
}

/** `count` months from `month`, where January is 1 and 0 is the December before. */
export function months(year: number, month: number, count = 1): Period {
  return { start: midnight(year, month, 1), end: midnight(year, month + count, 1) };
}

/** That day, if the calendar has it. */
export function calendarDay(year: number, month: number, day: number): Period | undefined {
  const start = midnight(year, month, day);
  const date = new Date(start);
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? { start, end: start + DAY } : undefined;
}

/** Moves a time by whole units. A month before 31 March is the last day of February. */
export function shift(time: number, count: number, unit: Unit): number {
  if (!isInMonths(unit)) return time + count * MILLISECONDS[unit];
  const date = new Date(time);
  const target = months(date.getUTCFullYear(), date.getUTCMonth() + 1 + count * MONTHS[unit]);
  const day = Math.min(target.start + (date.getUTCDate() - 1) * DAY, target.end - DAY);
  return day + (time - periodAround(time, "day").start);
}

/** The calendar unit that holds a time, or the one `offset` units on. Weeks start on Monday. */
export function periodAround(time: number, unit: Unit, offset = 0): Period {
  if (isInMonths(unit)) {
    const size = MONTHS[unit];
    const index = Math.floor(new Date(time).getUTCMonth() / size) + offset;
    return months(yearOf(time), index * size + 1, size);
  }
  const size = MILLISECONDS[unit];
  const start = (Math.floor((time - A_MONDAY) / size) + offset) * size + A_MONDAY;
  return { start, end: start + size };
}
