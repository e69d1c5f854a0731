import { dayOf, isStoredDay, today } from "../../src/text/dates/time-zone.js";
import { language } from "../preferences.js";
import { useStore } from "../store.js";
import { locale } from "./messages.js";

const DAY = 86_400;
const spans = [
  ["hour", 3600],
  ["minute", 60],
] as const;

const isDay = (at: string) => isStoredDay(Date.parse(at));

const date = (at: string) =>
  new Date(at).toLocaleDateString(locale(), {
    dateStyle: "medium",
    ...(isDay(at) && { timeZone: "UTC" }),
  });

const format = {
  date,
  dateTime: (at: string) =>
    isDay(at)
      ? date(at)
      : new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" }),
  /** "5 minutes ago" within a week, and the date beyond it. */
  ago(at: string) {
    const seconds = (Date.parse(at) - Date.now()) / 1000;
    if (isDay(at) || !(Math.abs(seconds) < 7 * DAY)) return date(at);
    const words = new Intl.RelativeTimeFormat(locale(), { numeric: "auto" });
    if (Math.abs(seconds) >= DAY) {
      // "Yesterday" is a day of the calendar, not 24 to 48 hours ago.
      const days = (Date.parse(dayOf(at, undefined)) - Date.parse(today(undefined))) / 1000 / DAY;
      return words.format(days, "day");
    }
    const span = spans.find(([, length]) => Math.abs(seconds) >= length);
    return span ? words.format(Math.trunc(seconds / span[1]), span[0]) : words.format(0, "second");
  },
  number: (value: number) => value.toLocaleString(locale()),
  /** Of a share from 0 to 1. */
  percent: (share: number) => share.toLocaleString(locale(), { style: "percent" }),
  bytes(count: number) {
    const units = ["B", "kB", "MB", "GB"];
    const power = Math.min(3, Math.floor(Math.log10(Math.max(count, 1)) / 3));
    const value = (count / 1000 ** power).toLocaleString(locale(), { maximumFractionDigits: 1 });
    return `${value} ${units[power]}`;
  },
  /** The last part of a path on the server, whatever its system. */
  fileName: (path: string) => path.split(/[\\/]/).findLast((part) => part !== "") ?? path,
  /** `agent:claude` is "claude". */
  author: (author: string) => author.replace(/^(agent|person):/, ""),
};

export function useFormat() {
  useStore(language);
  return format;
}
