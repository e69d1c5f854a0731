// chrono-node 2.10 is no substitute: it reads no seasons, bare years or "hace tres días", takes
// "step 2 may fail" for a date, and needs 20 times as long to load and read a first query.
import type { Period } from "./calendar.js";
import {
  distant,
  type Groups,
  named,
  namedDay,
  neighbouring,
  rolling,
  unambiguous,
} from "./rules.js";
import {
  COUNT,
  DIRECTION,
  FULL_MONTH,
  lenient,
  MONTH,
  NAMED_DAY,
  ORDINAL,
  SEASON,
  SHORT_WEEKDAY,
  THIRD,
  UNIT,
  WEEKDAY,
} from "./words.js";

const CLUES = {
  number: "\\d",
  year: "\\d{4}|year|año",
  month: `\\b(?:${MONTH.pattern}|${SEASON.pattern}|q[1-4])\\b`,
  weekday: `\\b(?:${WEEKDAY.pattern}|weekend|fin de semana)`,
  unit: `\\b${UNIT.pattern}\\b`,
  third: THIRD.pattern,
  ordinal: `${ORDINAL.pattern} (?:week|semana|fin)`,
  namedDay: NAMED_DAY.pattern,
  direction: `${DIRECTION.pattern} `,
  directionAfter: "pasad|ximo|xima|viene",
  ago: " (?:ago|back|atrás|from now)",
  hace: "hace |dentro ",
  rolling: "last|past|previous|next|ltim|xim",
};
type Clue = keyof typeof CLUES;
const clueTests: Partial<Record<Clue, RegExp>> = {};

export interface Phrase {
  /** To be compiled through `lenient`, for lower-case text. */
  pattern: string;
  /** What a text must hold for the pattern to be worth compiling and running. */
  needs: Clue[];
  /** Undefined if there is no such date. `loose` widens "two weeks ago" by a few days. */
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

const PHRASES: Phrase[] = [
  {
    kind: "absolute",
    needs: ["number", "year"],
    pattern: "(?<year>\\d{4})(?<gap>[-/])(?<month>\\d\\d?)\\k<gap>(?<day>\\d\\d?)",
    resolve: named,
  },
  {
    kind: "absolute",
    needs: ["number", "year"],
    pattern: "(?<a>\\d\\d?)(?<gap>[-/.])(?<b>\\d\\d?)\\k<gap>(?<year>[12]\\d{3})",
    resolve: unambiguous,
  },
  {
    kind: "absolute",
    needs: ["number", "month"],
    pattern: `${weekdayFirst}${day}${lastDay}(?:\\.? (?:of |de )?|[-/])${month}(?:${year})?`,
    resolve: named,
  },
  {
    kind: "absolute",
    needs: ["number", "month"],
    pattern: `${weekdayFirst}${month}\\.? (?:the )?${day}${lastDay}(?:${year})?`,
    resolve: named,
  },
  {
    kind: "absolute",
    needs: ["month", "year"],
    pattern: `(?:${month}|(?<season>${SEASON.pattern})|q(?<quarter>[1-4]))${year}`,
    resolve: named,
  },
  {
    kind: "absolute",
    needs: ["third", "month"],
    pattern: `${third}${monthOrSeason}(?:${year})?`,
    resolve: named,
  },
  {
    kind: "absolute",
    needs: ["third", "year"],
    pattern: `${third}(?<year>(?:19|20)\\d\\d)`,
    resolve: named,
  },
  {
    kind: "absolute",
    needs: ["ordinal", "month"],
    pattern: `(?<ordinal>${ORDINAL.pattern}) (?:${weekend}|week|semana) (?:of|in|de) ${month}(?:${year})?`,
    resolve: named,
  },
  { kind: "bare month", needs: ["month"], pattern: monthOrSeason, resolve: named },
  {
    kind: "bare year",
    needs: ["number", "year"],
    pattern: "(?<year>(?:1[5-9]|20)\\d\\d)",
    resolve: named,
  },
  {
    kind: "bare weekday",
    needs: ["weekday"],
    pattern: `(?<weekday>${WEEKDAY.pattern})|${weekend}`,
    resolve: neighbouring,
  },
  {
    kind: "relative",
    needs: ["namedDay"],
    pattern: `(?<name>${NAMED_DAY.pattern})`,
    resolve: namedDay,
  },
  {
    kind: "relative",
    needs: ["direction"],
    pattern: `(?:${third})?(?<direction>${DIRECTION.pattern}) ${recurring}`,
    resolve: neighbouring,
  },
  {
    kind: "relative",
    needs: ["directionAfter"],
    pattern: `(?:${third})?${recurring} (?<direction>pasad[oa]|próxim[oa]|que viene)`,
    resolve: neighbouring,
  },
  {
    kind: "relative",
    needs: ["ago", "unit"],
    pattern: `${count} ${unit} (?:ago|back|atrás|(?<ahead>from now))`,
    resolve: distant,
  },
  {
    kind: "relative",
    needs: ["hace", "unit"],
    pattern: `(?:hace|(?<ahead>dentro de)) (?:unos |unas |casi )??${count} ${unit}`,
    resolve: distant,
  },
  {
    kind: "relative",
    needs: ["rolling", "unit"],
    pattern: `(?:the last|(?:the )?past|últim[oa]s?) (?:${count} )?${unit}(?! (?:of|del?) )`,
    resolve: rolling,
  },
  {
    kind: "relative",
    needs: ["rolling", "unit"],
    pattern: `(?:last|previous|(?<ahead>next|próxim[oa]s)) ${count} ${unit}`,
    resolve: rolling,
  },
];

/**
 * A function that gives the phrases a text may hold, each compiled inside `frame`. A pattern takes
 * a millisecond or two to compile, so that waits until a text has its clues.
 */
export function phraseFinder(frame: (pattern: string) => RegExp) {
  const compiled = new Map<Phrase, RegExp>();
  return (lowerCase: string): [Phrase, RegExp][] => {
    const seen: Partial<Record<Clue, boolean>> = {};
    const holds = (clue: Clue) => {
      clueTests[clue] ??= new RegExp(lenient(CLUES[clue]));
      seen[clue] ??= clueTests[clue].test(lowerCase);
      return seen[clue];
    };
    return PHRASES.filter(({ needs }) => needs.every(holds)).map((phrase) => {
      const expression = compiled.get(phrase) ?? frame(lenient(phrase.pattern));
      compiled.set(phrase, expression);
      return [phrase, expression];
    });
  };
}
