import { HOUR } from "../../text/dates/calendar.js";
import { offsetAt, requireTimeZone, type TimeZone } from "../../text/dates/time-zone.js";

export const TIME_ZONE = "Acervo-Time-Zone";

/**
 * This machine's zone may have no name, as with `TZ=JST-9`, or one that is too new for the server.
 * So the nearest whole offset follows it, and the server takes the first that it knows.
 */
export function timeZoneHeader(zone: TimeZone): string {
  if (zone !== undefined) return zone;
  const name: string | undefined = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const hours = Math.round(offsetAt(Date.now(), undefined) / HOUR);
  // These names count westwards.
  const fixed = `Etc/GMT${hours > 0 ? "-" : "+"}${Math.abs(hours)}`;
  return name ? `${name}, ${fixed}` : fixed;
}

export function readTimeZone(header: string | undefined): TimeZone {
  if (header === undefined) return undefined;
  const names = header.split(",", 2).map((name) => name.trim());
  return requireTimeZone(names, `The ${TIME_ZONE} header`);
}
