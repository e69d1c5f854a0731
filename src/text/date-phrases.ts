// chrono-node would do part of this, but it takes over 100 ms to import and 0.2 ms on a sentence
// with no date in it, and these rules run on every cold search.
import type { Period } from "./calendar.js";
import {
  distant,
  type Groups,
  named,
  namedDay,
  neighbouring,
  rolling,
  unambiguous,
} from "./date-rules.js";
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
    pattern: `${third}${monthOrSeason}(?:${year})?`,
    resolve: named,
  },
  { kind: "absolute", pattern: `${third}(?<year>(?:19|20)\\d\\d)`, resolve: named },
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
