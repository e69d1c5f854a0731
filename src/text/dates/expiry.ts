import { AcervoError } from "../../errors.js";
import { fold } from "../fold.js";
import { DAY } from "./calendar.js";
import { requirePeriod } from "./dates.js";
import type { TimeZone } from "./time-zone.js";

const SPAN =
  /^(?:in |en |\+)?(\d{1,4}) ?(h(?:ours?|oras?)?|d(?:ays?|ias?)?|w(?:eeks?)?|semanas?|m(?:o|onths?|es|eses)?|y(?:ears?)?|anos?)$/;
const DAYS: Record<string, number> = { h: 1 / 24, d: 1, w: 7, s: 7 };

/** The last moment of a typed date, or the end of a span that starts now. */
export function requireExpiry(input: string, now: number, zone: TimeZone): number {
  const [, count, unit = ""] = SPAN.exec(fold(input).trim()) ?? [];
  const days = DAYS[unit.charAt(0)];
  if (days) return now + Math.round(Number(count) * days * DAY);
  if (count) {
    const date = new Date(now);
    return date.setUTCMonth(date.getUTCMonth() + Number(count) * (unit.startsWith("m") ? 1 : 12));
  }
  const { start, end } = requirePeriod(input, now, "expires", zone);
  // "Friday" is read as the last one, which nobody means here.
  if (end > now || /\d{4}/.test(input)) return Math.max(start, end - 1);
  const message = `The expires value ${JSON.stringify(input)} reads as a date in the past.`;
  throw new AcervoError(
    "invalid_input",
    message,
    "Give a date with its year, or a span such as 30d.",
  );
}
