// chrono-node would do part of this, but it takes over 100 ms to import and 0.2 ms on a sentence
// with no date in it, and these rules run on every cold search.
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
  FULL_MONTH,
  MONTH,
  NAMED_DAY,
  ORDINAL,
  SEASON,
  SHORT_WEEKDAY,
  THIRD,
  UNIT,
  WEEKDAY,
} from "./date-words.js";

export type Groups = Record<string, string | undefined>;

export interface Phrase {
  /** To be compiled through `lenient`, ignoring case. */
  pattern: string;
  /** Undefined if there is no such date. `loose` widens "two weeks ago" as speech means it. */
  resolve(groups: Groups, now: number, loose: boolean): Period | undefined;
  /** `bare` phrases are dates in running text only after a word such as "in". */
  kind: "absolute" | "relative" | "bare month" | "bare year" | "bare weekday";
}

const month = `(?<month>${MONTH.pattern})`;
const day = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.?º)?";
const lastDay = "(?:(?:-|–| to | and | al | y (?:el )?)(?<lastDay>\\d{1,2})(?:st|nd|rd|th)?)?";
const weekdayFirst = `(?:(?:${WEEKDAY.pattern}|${SHORT_WEEKDAY.pattern})\\.?,? (?:the )?)?`;
const nearYear = "(?:last|this|next) year|(?:este|próximo) año|año (?:pasado|que viene)";
const year = `(?:\\.?,? (?:of |del? )?|[-/,])(?<year>[12]\\d{3}|${nearYear})`;
const count = `(?<count>\\d{1,4}|${COUNT.pattern})`;
const unit = `(?<unit>${UNIT.pattern})`;
const monthOrSeason = `(?:(?<month>${FULL_MONTH.pattern})|(?<season>${SEASON.pattern}))`;
const third = `(?<third>${THIRD.pattern})l?(?: the | |-)`;
const weekend = "(?<weekend>weekend|fin de semana)";
const recurring = `(?:${monthOrSeason}|${weekend}|(?<weekday>${WEEKDAY.pattern}|${SHORT_WEEKDAY.pattern})|(?<unit>week|month|quarter|year|semana|mes|trimestre|año))`;

export const PHRASES: Phrase[] = [
  {
    kind: "absolute",
    pattern: "(?<year>\\d{4})(?<gap>[-/])(?<month>\\d\\d?)\\k<gap>(?<day>\\d\\d?)",
    resolve: named,
  },
  {
    kind: "absolute",
    pattern: "(?<a>\\d\\d?)(?<gap>[-/.])(?<b>\\d\\d?)\\k<gap>(?<year>[12]\\d{3})",
    resolve: unambiguous,
  },
  {
    kind: "absolute",
    pattern: `${weekdayFirst}${day}${lastDay}(?:\\.? (?:of |de )?|[-/])${month}(?:${year})?`,
    resolve: named,
  },
  {
    kind: "absolute",
    pattern: `${weekdayFirst}${month}\\.? (?:the )?${day}${lastDay}(?:${year})?`,
    resolve: named,
  },
  {
    kind: "absolute",
    pattern: `(?:${month}|(?<season>${SEASON.pattern})|q(?<quarter>[1-4]))${year}`,
    resolve: named,
  },
  {
    kind: "absolute",
    pattern: `${third}(?:${monthOrSeason}(?:${year})?|(?<year>(?:19|20)\\d\\d|${nearYear}))`,
    resolve: named,
  },
  {
    kind: "absolute",
    pattern: `(?<ordinal>${ORDINAL.pattern}) (?:${weekend}|week|semana) (?:of|in|de) ${month}(?:${year})?`,
    resolve: named,
  },
  { kind: "bare month", pattern: monthOrSeason, resolve: named },
  { kind: "bare year", pattern: "(?<year>(?:1[5-9]|20)\\d\\d)", resolve: named },
  {
    kind: "bare weekday",
    pattern: `(?<weekday>${WEEKDAY.pattern})|${weekend}`,
    resolve: neighbouring,
  },
  { kind: "relative", pattern: `(?<name>${NAMED_DAY.pattern})`, resolve: namedDay },
  {
    kind: "relative",
    pattern: `(?:${third})?(?<direction>${DIRECTION.pattern}) ${recurring}`,
    resolve: neighbouring,
  },
  {
    kind: "relative",
    pattern: `(?:${third})?${recurring} (?<direction>pasad[oa]|próxim[oa]|que viene)`,
    resolve: neighbouring,
  },
  {
    kind: "relative",
    pattern: `${count} ${unit} (?:ago|back|atrás|(?<ahead>from now))`,
    resolve: distant,
  },
  {
    kind: "relative",
    pattern: `(?:hace|(?<ahead>dentro de)) (?:unos |unas |casi )??${count} ${unit}`,
    resolve: distant,
  },
  {
    kind: "relative",
    pattern: `(?:the last|(?:the )?past|últim[oa]s?) (?:${count} )?${unit}(?! (?:of|del?) )`,
    resolve: rolling,
  },
  {
    kind: "relative",
    pattern: `(?:last|previous|(?<ahead>next|próxim[oa]s)) ${count} ${unit}`,
    resolve: rolling,
  },
];

/** The days that 01/02/2026 may mean, day first and month first. With dots it is day first. */
export function readings({ a, b, gap, year }: Groups): Period[] {
  const dayFirst = calendarDay(Number(year), Number(b), Number(a));
  const monthFirst = calendarDay(Number(year), Number(a), Number(b));
  if (dayFirst && (gap === "." || dayFirst.start === monthFirst?.start)) return [dayFirst];
  return [dayFirst, monthFirst].filter((reading) => reading !== undefined);
}

function unambiguous(groups: Groups): Period | undefined {
  const [only, other] = readings(groups);
  return other ? undefined : only;
}

/** A part of the calendar, in the year given or else at its latest start that is not after now. */
function named(groups: Groups, now: number): Period | undefined {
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

function namedDay(groups: Groups, now: number): Period | undefined {
  const hours = NAMED_DAY.read(groups.name);
  const today = periodAround(now, "day").start;
  return hours && { start: today + hours[0] * HOUR, end: today + hours[1] * HOUR };
}

/** The last, this or the next of something that recurs. With no direction, the latest to start. */
function neighbouring(groups: Groups, now: number): Period | undefined {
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

function distant(groups: Groups, now: number, loose: boolean): Period | undefined {
  const unit = UNIT.read(groups.unit);
  if (!unit) return undefined;
  const times = readCount(groups.count).map((n) => shift(now, groups.ahead ? n : -n, unit));
  const [first, last] = [Math.min(...times), Math.max(...times)];
  if (unit === "minute" || unit === "hour") {
    if (!loose) return instant(first);
    return { start: shift(first, -0.5, unit), end: shift(last, 0.5, unit) };
  }
  const grain = loose && unit === "year" ? "year" : "day";
  const slack = loose ? (SLACK[unit] ?? 0) : 0;
  return {
    start: periodAround(first, grain, -slack).start,
    end: periodAround(last, grain, slack).end,
  };
}

function rolling(groups: Groups, now: number): Period | undefined {
  const unit = UNIT.read(groups.unit);
  if (!unit) return undefined;
  const isPlural = /(?<!^me)s$/i.test(groups.unit ?? "");
  // "The last day" and "the last minute" are nearly always the end of something else.
  if (!groups.count && !isPlural && (unit === "day" || unit === "minute")) return undefined;
  const [, most] = readCount(groups.count ?? (isPlural ? "few" : "1"));
  if (groups.ahead) return { start: now, end: shift(now, most, unit) };
  return { start: shift(now, -most, unit), end: now };
}
