import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/text/dates/calendar.js";
import { requirePeriod, requireTime } from "../../src/text/dates/dates.js";
import { dayOf, localTime } from "../../src/text/dates/time-zone.js";
import { openWorkspace } from "../support/workspace.js";
import { check } from "./runs.js";

/** A change of the clocks in each: at midnight, by half an hour, and one that skipped a day. */
const CHANGES = Object.entries({
  "America/Los_Angeles": "2026-03-08",
  "America/St_Johns": "2026-11-01",
  "America/Havana": "2026-11-01",
  "America/Santiago": "2026-09-06",
  "America/Asuncion": "2024-03-24",
  "Europe/London": "2026-10-25",
  "Atlantic/Azores": "2026-03-29",
  "Africa/Cairo": "2026-04-24",
  "Australia/Lord_Howe": "2026-04-05",
  "Pacific/Chatham": "2026-09-27",
  "Pacific/Apia": "2011-12-30",
});

const iso = (time) => new Date(time).toISOString();
const dateOf = (time) => iso(time).slice(0, 10);
/** What the zone's clocks read, by other means than the product's. */
const clockOf = (time, timeZone) => new Date(time).toLocaleString("sv", { timeZone });
const localDay = (time, zone) => clockOf(time, zone).slice(0, 10);

const quarterHours = fc.integer({ min: -200, max: 200 }).map((count) => count * 15 * MINUTE);
const nearChange = fc
  .tuple(fc.constantFrom(...CHANGES), quarterHours)
  .map(([[zone, day], apart]) => ({ zone, time: Date.parse(day) + apart }));
const anywhere = fc.record({
  zone: fc.constantFrom(...Intl.supportedValuesOf("timeZone")),
  time: fc.integer({ min: 0, max: 24 * 365 * 25 }).map((hours) => Date.UTC(2012, 0) + hours * HOUR),
});
const moments = fc.oneof(nearChange, anywhere);

test("today holds exactly the times that have today's date", async () => {
  const property = fc.property(moments, ({ zone, time }) => {
    const { start, end } = requirePeriod("today", time, "since", zone);
    const day = localDay(time, zone);
    const isToday = (other) => localDay(other, zone) === day;
    expect([start - 2, start, end - 2, end].map(isToday)).toEqual([false, true, true, false]);
    expect(requireTime("today", time, "observed", zone)).toBe(Date.parse(day));
  });
  await check(1000, property);
});

test("a typed time reads back as it was typed, and a span keeps its length", async () => {
  const property = fc.property(moments, ({ zone, time }) => {
    const typed = clockOf(time, zone);
    const stored = iso(requireTime(typed, time, "observed", zone));
    expect(clockOf(stored, zone)).toBe(typed);
    expect(dayOf(stored, zone)).toBe(typed.slice(0, 10));
    expect(localTime(stored, zone).slice(0, 19)).toBe(typed.replace(" ", "T"));
    expect(Date.parse(localTime(stored, zone))).toBe(Date.parse(stored));
    for (const span of ["24h", "24 hours ago", "the last 24 hours"]) {
      expect(requirePeriod(span, time + 500, "since", zone).start).toBe(time + 500 - DAY);
    }
  });
  await check(1000, property);
});

test("filters by day find just what shows that day", async () => {
  const records = fc.array(fc.tuple(quarterHours, fc.boolean()), { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(moments, records, async ({ zone, time }, drawn) => {
    const acervo = await openWorkspace({ timeZone: zone });
    const days = new Map();
    for (const [place, [apart, isDay]] of drawn.entries()) {
      const at = time + apart + 1000;
      const observed = isDay ? dateOf(at) : iso(at);
      const { ref } = await acervo.memories.add({ text: `Number ${place}`, observed });
      days.set(ref, isDay ? observed : localDay(at, zone));
    }
    const { text } = await acervo.context();
    for (const [ref, day] of days) expect(text).toContain(`${ref} (${day}`);
    for (const day of new Set(days.values())) {
      const rules = { since: (d) => d >= day, before: (d) => d < day, asOf: (d) => d <= day };
      for (const [filter, keeps] of Object.entries(rules)) {
        const { hits } = await acervo.search({ [filter]: day });
        const expected = [...days.keys()].filter((ref) => keeps(days.get(ref)));
        expect(hits.map(({ ref }) => ref).sort()).toEqual(expected.sort());
      }
    }
    await acervo.close();
  });
  await check(20, property);
});
