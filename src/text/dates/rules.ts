import {
  calendarDay,
  DAY,
  HOUR,
  instant,
  months,
  type Period,
  periodAround,
  shift,
  yearOf,
} from "./calendar.js";
import {
  COUNT,
  DIRECTION,
  MONTH,
  NAMED_DAY,
  ORDINAL,
  SEASON,
  SHORT_WEEKDAY,
  THIRD,
  UNIT,
  WEEKDAY,
} from "./words.js";

/** The named groups of a phrase's pattern. */
export type Groups = Record<string, string | undefined>;

/** The days that 01/02/2026 may mean, day first and month first. With dots it is day first. */
export function readings({ a, b, gap, year }: Groups): Period[] {
  const dayFirst = calendarDay(Number(year), Number(b), Number(a));
  const monthFirst = calendarDay(Number(year), Number(a), Number(b));
  if (dayFirst && (gap === "." || dayFirst.start === monthFirst?.start)) return [dayFirst];
  return [dayFirst, monthFirst].filter((reading) => reading !== undefined);
}

export function unambiguous(groups: Groups): Period | undefined {
  const [only, other] = readings(groups);
  return other ? undefined : only;
}

/** A day, month, season or quarter. With no year given, the latest one that has begun. */
export function named(groups: Groups, now: number): Period | undefined {
  if (groups.year) return inYear(groups, readYear(groups.year, now));
  // Next year's winter starts this year, and 29 February can be eight years back.
  for (let back = -1; back <= 8; back++) {
    const period = inYear(groups, yearOf(now) - back);
    if (period && period.start <= now) return period;
  }
  return undefined;
}

function readYear(spelling: string, now: number): number {
  if (/^\d/.test(spelling)) return Number(spelling);
  const direction = DIRECTION.read(spelling.replace(/year|a\S{1,2}o\b/i, "").trim());
  return yearOf(now) + (direction ?? 0);
}

function inYear(groups: Groups, year: number): Period | undefined {
  const season = SEASON.read(groups.season);
  if (season !== undefined) return narrowed(months(year, season, 3), groups);
  if (groups.quarter) return months(year, Number(groups.quarter) * 3 - 2, 3);
  if (!groups.month) return narrowed(months(year, 1, 12), groups);
  const month = MONTH.read(groups.month) ?? Number(groups.month);
  if (!groups.day) return narrowed(months(year, month), groups);
  const first = calendarDay(year, month, Number(groups.day));
  const last = calendarDay(year, month, Number(groups.lastDay ?? groups.day));
  return first && last && first.start < last.end
    ? { start: first.start, end: last.end }
    : undefined;
}

/** The third, week or weekend of a period that the phrase asks for, if any. */
function narrowed(period: Period, groups: Groups): Period {
  const { start, end } = period;
  const third = THIRD.read(groups.third);
  if (third !== undefined) {
    const cut = (at: number) => start + Math.round(((end - start) / DAY / 3) * at) * DAY;
    return { start: cut(third), end: cut(third + 1) };
  }
  const ordinal = ORDINAL.read(groups.ordinal);
  if (ordinal === undefined) return period;
  const weekStart = shift(ordinal < 0 ? end : start, ordinal, "week");
  if (!groups.weekend) return { start: weekStart, end: weekStart + 7 * DAY };
  // The weekend whose Saturday falls in those seven days.
  const saturday = periodAround(weekStart + DAY, "week").start + 5 * DAY;
  return { start: saturday, end: saturday + 2 * DAY };
}

export function namedDay(groups: Groups, now: number): Period | undefined {
  const hours = NAMED_DAY.read(groups.name);
  const today = periodAround(now, "day").start;
  return hours && { start: today + hours[0] * HOUR, end: today + hours[1] * HOUR };
}

/** "Last Friday", "this summer", "next month". With no direction, the latest that has begun. */
export function neighbouring(groups: Groups, now: number): Period | undefined {
  const direction = DIRECTION.read(groups.direction);
  const unit = UNIT.read(groups.unit);
  if (unit) return narrowed(periodAround(now, unit, direction), groups);
  const around = [-1, 0, 1, 2].flatMap((offset) => occurrence(groups, now, offset) ?? []);
  if (direction === undefined) return around.findLast(({ start }) => start <= now);
  if (direction < 0) return around.findLast(({ end }) => end <= now);
  if (direction > 0) return around.find(({ start }) => start > now);
  return around.find(({ start, end }) => start <= now && now < end) ?? occurrence(groups, now, 0);
}

function occurrence(groups: Groups, now: number, offset: number): Period | undefined {
  if (groups.month || groups.season) return inYear(groups, yearOf(now) + offset);
  const weekday = WEEKDAY.read(groups.weekday) ?? SHORT_WEEKDAY.read(groups.weekday);
  const start = periodAround(now, "week", offset).start + (weekday ?? 5) * DAY;
  return { start, end: start + (groups.weekend ? 2 : 1) * DAY };
}

function readCount(spelling = "1"): [least: number, most: number] {
  return COUNT.read(spelling) ?? [Number(spelling), Number(spelling)];
}

/** Days either side of the exact one that "a week ago" or "a month ago" may mean in speech. */
const SLACK: Record<string, number> = { week: 3, month: 15, quarter: 45 };

export function distant(groups: Groups, now: number, loose: boolean): Period | undefined {
  const unit = UNIT.read(groups.unit);
  if (!unit) return undefined;
  const times = readCount(groups.count).map((n) => shift(now, groups.ahead ? n : -n, unit));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  if (unit === "minute" || unit === "hour") {
    if (!loose) return { ...instant(first), fromNow: true };
    return { start: shift(first, -0.5, unit), end: shift(last, 0.5, unit), fromNow: true };
  }
  const grain = loose && unit === "year" ? "year" : "day";
  const slack = loose ? (SLACK[unit] ?? 0) : 0;
  return {
    start: periodAround(first, grain, -slack).start,
    end: periodAround(last, grain, slack).end,
  };
}

export function rolling(groups: Groups, now: number): Period | undefined {
  const unit = UNIT.read(groups.unit);
  if (!unit) return undefined;
  const isPlural = /(?<!^me)s$/i.test(groups.unit ?? "");
  // "The last day" and "the last minute" are nearly always the end of something else.
  if (!groups.count && !isPlural && (unit === "day" || unit === "minute")) return undefined;
  const [, most] = readCount(groups.count ?? (isPlural ? "few" : "1"));
  if (groups.ahead) return { start: now, end: shift(now, most, unit), fromNow: true };
  return { start: shift(now, -most, unit), end: now, fromNow: true };
}
