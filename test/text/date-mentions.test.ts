import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findDates } from "../../src/text/dates/mentions.js";

/** A Wednesday. */
const now = Date.parse("2026-06-17T15:30:00Z");

/** The mention that a sentence marks with square brackets. */
function expectMention(marked, start, end, relative) {
  const index = marked.indexOf("[");
  const text = marked.slice(index + 1, marked.indexOf("]"));
  expect(findDates(marked.replace(/[[\]]/g, ""), now)).toMatchObject([
    { index, text, start: Date.parse(start), end: Date.parse(end), relative },
  ]);
}

describe("dates in running text", () => {
  it.each([
    ["on [8 May, 2023] we met", "2023-05-08", "2023-05-09"],
    ["as of [October 13,2023]?", "2023-10-13", "2023-10-14"],
    ["logged [2026-03-16]T10:00:00Z", "2026-03-16", "2026-03-17"],
    ["in [May 2023]", "2023-05-01", "2023-06-01"],
    ["what did we discuss in [May]", "2026-05-01", "2026-06-01"],
    ["in [may] we shipped", "2026-05-01", "2026-06-01"],
    ["in [June]", "2026-06-01", "2026-07-01"],
    ["in [July]", "2025-07-01", "2025-08-01"],
    ["in [2022].", "2022-01-01", "2023-01-01"],
    ["[summer 2023]", "2023-06-01", "2023-09-01"],
    ["in the [winter]", "2025-12-01", "2026-03-01"],
    ["[early June]", "2026-06-01", "2026-06-11"],
    ["[mid-June]", "2026-06-11", "2026-06-21"],
    ["[late June]", "2025-06-21", "2025-07-01"],
    ["the [first week of August 2023]", "2023-08-01", "2023-08-08"],
    ["the [last week of August 2023]", "2023-08-25", "2023-09-01"],
    ["the [first weekend of October 2023]", "2023-10-07", "2023-10-09"],
    ["[between March and May 2023]", "2023-03-01", "2023-06-01"],
    ["[between August 11 and August 15 2023]", "2023-08-11", "2023-08-16"],
    ["[from November 2022 to February]", "2022-11-01", "2023-03-01"],
    ["[between 2019 and 2021]", "2019-01-01", "2022-01-01"],
    ["between [3 and 5 May]", "2026-05-03", "2026-05-06"],
    ["en [mayo]", "2026-05-01", "2026-06-01"],
    ["[entre marzo y mayo de 2023]", "2023-03-01", "2023-06-01"],
    ["a [finales de 2023]", "2023-09-01", "2024-01-01"],
  ])("%s names a date", (marked, start, end) => expectMention(marked, start, end, false));

  it.each([
    ["İ went [yesterday]", "2026-06-16", "2026-06-17"],
    ["[Last night] was fun", "2026-06-16T18:00Z", "2026-06-17T06:00Z"],
    ["[last weekend]", "2026-06-13", "2026-06-15"],
    ["[two weeks ago]", "2026-05-31", "2026-06-07"],
    ["[a couple of days ago]", "2026-06-14", "2026-06-16"],
    ["[3 years ago]", "2023-01-01", "2024-01-01"],
    ["[last Friday]", "2026-06-12", "2026-06-13"],
    ["[last Fri] I ran", "2026-06-12", "2026-06-13"],
    ["on [Monday]", "2026-06-15", "2026-06-16"],
    ["[next month]", "2026-07-01", "2026-08-01"],
    ["[last summer]", "2025-06-01", "2025-09-01"],
    ["in [May last year]", "2025-05-01", "2025-06-01"],
    ["in [the past two weeks]", "2026-06-03T15:30Z", "2026-06-17T15:30Z"],
    ["in [the last month]", "2026-05-17T15:30Z", "2026-06-17T15:30Z"],
    ["[hace tres días]", "2026-06-14", "2026-06-15"],
    ["[hace tres di\u0301as]", "2026-06-14", "2026-06-15"],
    ["[HACE 3 DIAS]", "2026-06-14", "2026-06-15"],
    ["la [semana pasada]", "2026-06-08", "2026-06-15"],
    ["el [próximo sábado]", "2026-06-20", "2026-06-21"],
    ["el [fin de semana pasado]", "2026-06-13", "2026-06-15"],
    ["[mañana] por la mañana", "2026-06-18", "2026-06-19"],
  ])("%s counts from now", (marked, start, end) => expectMention(marked, start, end, true));

  it.each([
    "may I deploy?",
    "May I deploy?",
    "march forward",
    "port 2024",
    "version 2026.4.10",
    "version 1.2.2026",
    "this may work",
    "step 2 may fail",
    "logging in may fail",
    "written in Spring Boot",
    "in the fall of Rome",
    "done in 2000 ms",
    "April said so",
    "my last year at school",
    "the next week",
    "at the last minute",
    "30 February 2026",
    "on 01/02/2026",
    "in 2022.5",
  ])("%s has none", (text) => expect(findDates(text, now)).toEqual([]));

  it("come in order, apart, as real periods at their own place", () => {
    const words =
      "in May may 2023 8 31 of last next the week and between to ago two hace días de mayo " +
      "pasado early winter Friday weekend yesterday 9999 years from first , - 2026-02-30";
    const text = fc.array(fc.constantFrom(...words.split(" ")), { minLength: 3, maxLength: 12 });
    const property = fc.property(text, (parts) => {
      const sample = parts.join(" ");
      let reached = 0;
      for (const { index, text, start, end } of findDates(sample, now)) {
        expect(index).toBeGreaterThanOrEqual(reached);
        reached = index + text.length;
        expect(sample.slice(index, reached)).toBe(text);
        expect(end).toBeGreaterThan(start);
      }
    });
    fc.assert(property, { seed: 7, numRuns: 2000 });
  });
});
