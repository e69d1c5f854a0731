import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parsePeriod, parseStoredDate, requirePeriod } from "../../src/text/dates/dates.js";

/** A Wednesday. */
const now = Date.parse("2026-06-17T15:30:00Z");
const period = (start, end = start) => ({ start: Date.parse(start), end: Date.parse(end) });

describe("a typed date", () => {
  it.each([
    "2026-03-16",
    " 2026-3-16 ",
    "2026/03/16",
    "2026.03.16",
    "20260316",
    "16.03.2026",
    "16/03/2026",
    "03/16/2026",
    "16-Mar-2026",
    "March 16, 2026",
    "Mar. 16th 2026",
    "16 MAR 2026",
    "March 16",
    "Monday, 16 March 2026",
    "the 16th of March, 2026",
    "16 de marzo de 2026",
    "２０２６-03-16",
    "el lunes 16 de marzo del 2026",
  ])("%s is 16 March 2026", (input) => {
    expect(parsePeriod(input, now, "UTC")).toMatchObject(period("2026-03-16", "2026-03-17"));
  });

  it.each([
    ["2026-03-16T09:30:00Z", "2026-03-16T09:30Z"],
    ["2026-03-16T09:30", "2026-03-16T09:30Z"],
    ["2026-03-16 09:30:05.123456", "2026-03-16T09:30:05.123Z"],
    ["2026-03-16T09:30:00+05:30", "2026-03-16T04:00Z"],
    ["2026-03-16 09:30:00 -5", "2026-03-16T14:30Z"],
    ["20260316T093000Z", "2026-03-16T09:30Z"],
    ["Mon, 16 Mar 2026 09:30:00 +0100", "2026-03-16T08:30Z"],
    ["Mon, 16 Mar 2026 09:30:00 EST", "2026-03-16T14:30Z"],
    ["Mon Mar 16 2026 09:30:00 GMT+0100 (Central European Time)", "2026-03-16T08:30Z"],
    ["March 16, 2026 12:05 AM", "2026-03-16T00:05Z"],
    ["yesterday at 3pm", "2026-06-16T15:00Z"],
    ["ayer a las 15:00", "2026-06-16T15:00Z"],
    ["now", "2026-06-17T15:30Z"],
    ["30m", "2026-06-17T15:00Z"],
    ["12h", "2026-06-17T03:30Z"],
    ["7d", "2026-06-10T15:30Z"],
    ["7 days", "2026-06-10T15:30Z"],
    ["2w", "2026-06-03T15:30Z"],
    ["3mo", "2026-03-17T15:30Z"],
    ["1y", "2025-06-17T15:30Z"],
    ["2 hours ago", "2026-06-17T13:30Z"],
  ])("%s is the instant %s", (input, time) =>
    expect(parsePeriod(input, now, "UTC")).toMatchObject(period(time)),
  );

  it.each([
    ["2026", "2026-01-01", "2027-01-01"],
    ["2026-03", "2026-03-01", "2026-04-01"],
    ["01.02.2026", "2026-02-01", "2026-02-02"],
    ["02/02/2026", "2026-02-02", "2026-02-03"],
    ["1º de mayo", "2026-05-01", "2026-05-02"],
    ["29 February", "2024-02-29", "2024-03-01"],
    ["Q1 2026", "2026-01-01", "2026-04-01"],
    ["today", "2026-06-17", "2026-06-18"],
    ["ayer", "2026-06-16", "2026-06-17"],
    ["last week", "2026-06-08", "2026-06-15"],
    ["la semana pasada", "2026-06-08", "2026-06-15"],
    ["this month", "2026-06-01", "2026-07-01"],
    ["el año pasado", "2025-01-01", "2026-01-01"],
    ["3 days ago", "2026-06-14", "2026-06-15"],
    ["hace dos semanas", "2026-06-03", "2026-06-04"],
    ["last 7 days", "2026-06-10T15:30Z", "2026-06-17T15:30Z"],
    ["last Friday", "2026-06-12", "2026-06-13"],
    ["last Wednesday", "2026-06-10", "2026-06-11"],
    ["May", "2026-05-01", "2026-06-01"],
    ["julio", "2025-07-01", "2025-08-01"],
  ])("%s runs from %s to %s", (input, start, end) => {
    expect(parsePeriod(input, now, "UTC")).toMatchObject(period(start, end));
  });

  it.each([
    "",
    "soon",
    "7",
    "7x",
    "2026-02-30",
    "2026-13",
    "2026-02-30T10:00:00Z",
    "2026-03-16T25:00",
    "2026-03-16 10:00 XYZ",
    "2026-03 10:00",
    "31 April 2026",
    "01/02/2026",
    "16/03/26",
    "9999999y",
    "1 constructor",
  ])("%j is no date", (input) => expect(parsePeriod(input, now, "UTC")).toBeUndefined());

  it("a month before the 31st is the end of a shorter month", () => {
    expect(parsePeriod("1mo", Date.parse("2026-03-31"), "UTC")).toMatchObject(period("2026-02-28"));
  });

  it("reads back any instant, in ISO and RFC 2822 spelling", () => {
    const date = fc.date({
      min: new Date("1000-01-01"),
      max: new Date("2999-01-01"),
      noInvalidDate: true,
    });
    const property = fc.property(date, (time) => {
      expect(parseStoredDate(time.toISOString())).toBe(time.getTime());
      expect(parseStoredDate(time.toUTCString())).toBe(time.setUTCMilliseconds(0));
    });
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});

describe("a required date", () => {
  it("is returned when it can be read", () => {
    expect(requirePeriod("2026", now, "since", "UTC")).toMatchObject(
      period("2026-01-01", "2027-01-01"),
    );
  });

  it.each([
    ["01/02/2026", /since.*"01\/02\/2026".*2026-02-01.*2026-01-02/],
    ["2026-02-30", /since.*"2026-02-30"/],
    ["x".repeat(5000), /^.{1,200}$/],
  ])("is refused with its cause (%#)", (input, message) => {
    expect(() => requirePeriod(input, now, "since", "UTC")).toThrow(
      expect.objectContaining({
        code: "invalid_input",
        message: expect.stringMatching(message),
        hint: expect.stringContaining("7d"),
      }),
    );
  });
});

describe("a stored date", () => {
  it.each([["16 March 2026"], ["2026-03-16"], [20260316], [new Date("2026-03-16")]])(
    "%s is read",
    (value) => expect(parseStoredDate(value)).toBe(Date.parse("2026-03-16")),
  );

  it.each([
    ["yesterday"],
    ["now"],
    ["7d"],
    ["May"],
    ["16 March"],
    ["May last year"],
    ["last Friday"],
    [null],
    [true],
    [2026.03],
    [["2026"]],
    [new Date(Number.NaN)],
  ])("%j is not read", (value) => expect(parseStoredDate(value)).toBeUndefined());
});
