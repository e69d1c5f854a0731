import { AcervoError } from "../../errors.js";
import { parsePeriod } from "../../text/dates/dates.js";
import type { TimeZone } from "../../text/dates/time-zone.js";

const DAY = 86_400_000;
const units: Record<string, number> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: DAY,
  w: 7 * DAY,
  y: 365 * DAY,
};

/** The time that a span such as "30d" ends, or that a date starts. */
export function expiryOf(given: string, zone: TimeZone, mostDays = 36_500): string {
  const now = Date.now();
  const [, count, unit = ""] = /^(\d{1,9}) ?([smhdwy])$/.exec(given) ?? [];
  const span = units[unit];
  // With no present to count from, "3mo" is not read as three months ago.
  const end =
    span === undefined ? parsePeriod(given, Number.NaN, zone)?.start : now + Number(count) * span;
  if (end !== undefined && end > now && end <= now + mostDays * DAY) {
    return new Date(end).toISOString();
  }
  throw new AcervoError(
    "invalid_input",
    `\`expires\` must be a time within the next ${mostDays.toLocaleString("en")} days, not "${given}".`,
    "Give a span such as 15m, 12h or 30d, or a date such as 2031-05-01.",
  );
}
