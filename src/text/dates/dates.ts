import { AcervoError } from "../../errors.js";
import { fold } from "../fold.js";
import {
  calendarDay,
  DAY,
  HOUR,
  instant,
  MINUTE,
  months,
  type Period,
  shift,
  type Unit,
} from "./calendar.js";
import { phraseFinder } from "./phrases.js";
import { type Groups, readings } from "./rules.js";
import {
  clockAt,
  isStoredDay,
  type LocalPeriod,
  localPeriod,
  type TimeZone,
  timeAtOffset,
} from "./time-zone.js";
import { UNIT } from "./words.js";

const LONGEST_DATE = 100;
/** Outside these years a time has no four-digit ISO spelling, and would not sort as text. */
const ALL_TIME = months(1, 1, 9999 * 12);

const ISO_UTC = /^(\d{4})-(\d\d)-(\d\d)(?:T([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.(\d{3}))?Z)?$/;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)(?:\2(\d\d?))?)?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:t(\d\d)(\d\d)(\d\d)?(z|[+-]\d{2,4})?)?$/;
const DURATION = /^-?(\d{1,7}) ?([a-z]+?)(?: ago)?$/;
const YEAR_LAST = /^(?<a>\d\d?)(?<gap>[-/])(?<b>\d\d?)\k<gap>(?<year>\d{4})(?!\d)/;
const FILLER = /^(?:(?:in|on|en|el(?! otro)|la|los|las) |a (?=[a-z]+ de))+/;
const TIME = new RegExp(
  "(?:(?<=\\d)t|,? (?:at |a las? )?)(?<hour>\\d\\d?)(?=:| ?[ap]\\.? ?m)" +
    "(?::(?<minute>[0-5]\\d)(?::(?<second>[0-5]\\d(?:[.,]\\d{1,9})?))?)?" +
    "(?: ?(?<half>[ap])\\.? ?m\\.?)?" +
    " ?(?<zone>[a-z]{1,4})?(?: ?(?<sign>[+-])(?<hours>[01]?\\d)(?::?(?<minutes>[0-5]\\d))?)?" +
    "(?: \\([a-z ]+\\))?$",
);

const SHORT_UNITS = new Map<string, Unit>([
  ["m", "minute"],
  ["h", "hour"],
  ["d", "day"],
  ["w", "week"],
  ["mo", "month"],
  ["y", "year"],
]);

/** Hours ahead of UTC: the names in RFC 2822, and Central European time. */
const ZONES = new Map(
  Object.entries({
    z: 0,
    ut: 0,
    utc: 0,
    gmt: 0,
    cet: 1,
    cest: 2,
    edt: -4,
    est: -5,
    cdt: -5,
    cst: -6,
    mdt: -6,
    mst: -7,
    pdt: -7,
    pst: -8,
  }),
);

const SPELLINGS =
  'Write a date such as 2026-03-16, 2026-03-16T09:30Z, 2026-03 or "16 March 2026", a time ago ' +
  'such as 30m, 12h, 7d, 2w, 3mo or 1y, or words such as "yesterday" or "last week".';

const wholePhrases = phraseFinder((pattern) => new RegExp(`^(?:the )?(?:${pattern})$`));

/** A period in the caller's local time, or in UTC if the text gave its own zone. */
type Reading = Period & { inUtc?: true };

const isReal = ({ start, end }: Period) => start >= ALL_TIME.start && end <= ALL_TIME.end;

/**
 * The period that a typed date names, in `zone` unless it gives its own. Undefined if it is no date,
 * does not exist (2026-02-30) or can be read two ways (01/02/2026).
 */
export function parsePeriod(input: string, now: number, zone: TimeZone): LocalPeriod | undefined {
  if (input.length > LONGEST_DATE) return undefined;
  const read: Reading | undefined =
    parseIso(input) ?? parseSpelling(tidy(input), clockAt(now, zone));
  if (!read || !isReal(read)) return undefined;
  const { start } = read;
  if (read.inUtc) {
    return { ...instant(start), clock: instant(isStoredDay(start) ? start : clockAt(start, zone)) };
  }
  const period = localPeriod(read, now, zone);
  return isDays(period) || isReal(period) ? period : undefined;
}

const isDays = ({ clock }: LocalPeriod) => clock.end > clock.start && isStoredDay(clock.start);

/** What to store for a date: its first day, or its time if it has one. */
export const storedTime = (period: LocalPeriod) =>
  isDays(period) ? period.clock.start : period.start;

export const requireTime = (input: string, now: number, field: string, zone: TimeZone) =>
  storedTime(requirePeriod(input, now, field, zone));

/** As `parsePeriod`, but throws an error that names `field`. */
export function requirePeriod(
  input: string,
  now: number,
  field: string,
  zone: TimeZone,
): LocalPeriod {
  const period = parsePeriod(input, now, zone);
  if (period) return period;
  const shown = JSON.stringify(input.length > LONGEST_DATE ? `${input.slice(0, 40)}…` : input);
  const [dayFirst, monthFirst] = readings(YEAR_LAST.exec(input.trim())?.groups ?? {}).map(
    ({ start }) => new Date(start).toISOString().slice(0, 10),
  );
  const cause = monthFirst
    ? `is ambiguous: it could be ${dayFirst} (day first) or ${monthFirst} (month first)`
    : "is not a date that exists, or is not spelled in a known way";
  throw new AcervoError("invalid_input", `The ${field} value ${shown} ${cause}.`, SPELLINGS);
}

/**
 * The start of a date in a file, which is the same for every reader. So a time with no offset is in
 * UTC, and "yesterday" or "May", which would drift, are not read.
 */
export function parseStoredDate(value: unknown): number | undefined {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? undefined : value.getTime();
  // YAML reads 2026 and 20260316 as numbers.
  if (typeof value !== "string" && !Number.isInteger(value)) return undefined;
  // With NaN for now, a relative date comes out as NaN and fails the range check.
  return parsePeriod(String(value), Number.NaN, "UTC")?.start;
}

function parseIso(input: string): Reading | undefined {
  const match = ISO_UTC.exec(input);
  const day = match ? calendarDay(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
  if (!day || !match?.[4]) return day;
  const seconds = Number(match[4]) * 3600 + Number(match[5]) * 60 + Number(match[6]);
  return { ...instant(day.start + seconds * 1000 + Number(match[7] ?? 0)), inUtc: true };
}

function tidy(input: string): string {
  return fold(input)
    .replace(/[\u2010-\u2013\u2212]/g, "-")
    .replace(/\s+/g, " ")
    .trim()
    .replace(FILLER, "")
    .replace(/(?<=\d)\.?o(?= )/, "")
    .replace(COMPACT, (_all, year, month, day, hour, minute, second = "00", zone = "") => {
      return `${year}-${month}-${day}${hour ? `t${hour}:${minute}:${second}${zone}` : ""}`;
    });
}

function parseSpelling(text: string, now: number): Reading | undefined {
  if (text === "now" || text === "ahora") return { ...instant(now), fromNow: true };
  const [, count, name = ""] = DURATION.exec(text) ?? [];
  // "3 days ago" names a day, and is left to the phrases.
  const unit = SHORT_UNITS.get(name) ?? (text.endsWith("ago") ? undefined : UNIT.read(name));
  if (unit) return { ...instant(shift(now, -Number(count), unit)), fromNow: true };

  const time = TIME.exec(text);
  if (!time?.groups) return parseDate(text, now);
  const day = parseDate(text.slice(0, time.index), now);
  if (!day || day.end - day.start !== DAY) return undefined;
  return readTime(day.start, time.groups);
}

function parseDate(text: string, now: number): Period | undefined {
  const [, year, , month, day] = YEAR_FIRST.exec(text) ?? [];
  if (year) {
    const first = calendarDay(Number(year), Number(month ?? 1), Number(day ?? 1));
    return day || !first ? first : months(Number(year), Number(month ?? 1), month ? 1 : 12);
  }
  for (const [phrase, expression] of wholePhrases(text)) {
    const groups = expression.exec(text)?.groups;
    if (groups) return phrase.resolve(groups, now, false);
  }
  return undefined;
}

function readTime(midnight: number, groups: Groups): Reading | undefined {
  const { half, zone, sign, hours = "0", minutes = "0" } = groups;
  const written = Number(groups.hour);
  const zoneHours = ZONES.get(zone ?? "utc");
  if (zoneHours === undefined || written > (half ? 12 : 23)) return undefined;
  const hour = half ? (written % 12) + (half === "p" ? 12 : 0) : written;
  const [second = "0", fraction = ""] = groups.second?.split(/[.,]/) ?? [];
  const milliseconds = Number(second) * 1000 + Number(fraction.padEnd(3, "0").slice(0, 3));
  const offset = (Number(hours) * HOUR + Number(minutes) * MINUTE) * (sign === "-" ? -1 : 1);
  const clock = midnight + hour * HOUR + Number(groups.minute ?? 0) * MINUTE + milliseconds;
  if (!zone && !sign) return instant(clock);
  return { ...instant(timeAtOffset(clock, sign ? offset : zoneHours * HOUR)), inUtc: true };
}
