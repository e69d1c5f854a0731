import { AcervoError } from "../../errors.js";
import { DAY, HOUR, MINUTE, type Period } from "./calendar.js";

// Times are stored in UTC. A date without a time is stored as its midnight in UTC, and is that day
// in every zone. So a stored day is compared with what the caller's clock reads, written as if it
// were UTC, and any other stored time with the real time.

/** An IANA name. Undefined is this machine's zone, which spares the 15 ms that Intl takes to load. */
export type TimeZone = string | undefined;

/** A period in real time, and on the caller's clock. */
export interface LocalPeriod extends Period {
  clock: Period;
}

/** A point in real time, and on the caller's clock. */
export interface Boundary {
  time: number;
  clock: number;
}

const OFFSET = /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/;
const formats = new Map<string, Intl.DateTimeFormat>();

function formatFor(zone: string): Intl.DateTimeFormat {
  const key = zone.toLowerCase();
  const format =
    formats.get(key) ??
    new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  formats.set(key, format);
  return format;
}

function isTimeZone(name: unknown): name is string {
  try {
    return typeof name === "string" && formatFor(name) !== undefined;
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** The first of these names that is a zone. */
export function requireTimeZone(names: unknown[], field: string): string {
  const known = names.find(isTimeZone);
  if (known !== undefined) return known;
  throw new AcervoError(
    "invalid_input",
    `${field} is ${JSON.stringify(String(names[0]).slice(0, 60))}, which is not a known time zone.`,
    "Give an IANA name such as America/Los_Angeles, Europe/Madrid or UTC.",
  );
}

/** How many milliseconds the zone's clocks are ahead of UTC at a time. */
export function offsetAt(time: number, zone: TimeZone): number {
  if (zone === "UTC" || Number.isNaN(time)) return 0;
  if (zone === undefined) return Math.round(-new Date(time).getTimezoneOffset() * MINUTE);
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    OFFSET.exec(formatFor(zone).format(time)) ?? [];
  const size = Number(hours) * HOUR + Number(minutes) * MINUTE + Number(seconds) * 1000;
  return sign === "-" ? -size : size;
}

export const clockAt = (time: number, zone: TimeZone) => time + offsetAt(time, zone);

export const isStoredDay = (time: number) => time % DAY === 0;

/** 16:00 at -08:00 is midnight in UTC. It gains a millisecond, so as not to pass for the next day. */
export function timeAtOffset(clock: number, offset: number): number {
  const time = clock - offset;
  return offset !== 0 && isStoredDay(time) ? time + 1 : time;
}

/** When the zone's clocks read this: the first time of two, and after the change if they skip it. */
export function timeAt(clock: number, zone: TimeZone): number {
  const [earlier, later] = [offsetAt(clock - DAY, zone), offsetAt(clock + DAY, zone)];
  const holds = (offset: number) => offsetAt(clock - offset, zone) === offset;
  return timeAtOffset(
    clock,
    earlier !== later && !holds(earlier) && holds(later) ? later : earlier,
  );
}

/** Places a period that was worked out from `clockAt(now)` in real time. */
export function localPeriod({ start, end, fromNow }: Period, now: number, zone: TimeZone) {
  const real = (clock: number) =>
    fromNow ? timeAtOffset(clock, offsetAt(now, zone)) : timeAt(clock, zone);
  return { start: real(start), end: real(end), clock: { start, end } } satisfies LocalPeriod;
}

/** The period to compare a stored time with. */
export const periodFor = (stored: number, period: LocalPeriod): Period =>
  isStoredDay(stored) ? period.clock : period;

export function isBefore(stored: number, { time, clock }: Boundary): boolean {
  // This runs for every passage, and the two seldom disagree.
  if (stored < time === stored < clock) return stored < time;
  return stored < (isStoredDay(stored) ? clock : time);
}

const dateOf = (clock: number) => new Date(clock).toISOString().slice(0, 10);

export const today = (zone: TimeZone) => dateOf(clockAt(Date.now(), zone));

/** The day of a stored time, such as 2026-03-16. */
export function dayOf(stored: string, zone: TimeZone): string {
  const time = Date.parse(stored);
  if (Number.isNaN(time)) return "";
  return dateOf(isStoredDay(time) ? time : clockAt(time, zone));
}

/** A stored time on the caller's clock, such as 2026-03-16T18:00:00.000-07:00. */
export function localTime(stored: string, zone: TimeZone): string {
  const time = Date.parse(stored);
  const offset = isStoredDay(time) ? 0 : Math.round(offsetAt(time, zone) / MINUTE) * MINUTE;
  if (offset === 0) return stored;
  const size = new Date(Math.abs(offset)).toISOString().slice(11, 16);
  return new Date(time + offset).toISOString().replace("Z", `${offset < 0 ? "-" : "+"}${size}`);
}
