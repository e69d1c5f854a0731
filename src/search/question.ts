import { type FileRole, rolesAskedFor } from "../text/code/file-roles.js";
import { findDates } from "../text/dates/mentions.js";
import { clockAt, type LocalPeriod, localPeriod, type TimeZone } from "../text/dates/time-zone.js";
import { fold } from "../text/fold.js";
import { FIRST_PERSON } from "../text/message-traits.js";
import { type QueryTerm, searchTerms } from "../text/words/terms.js";

/** More dates than this make a pasted text, not a question about a time. */
const MOST_PERIODS = 4;

const ASKS_WHEN = new RegExp(
  "^\\W*(?:since |desde )?(?:when|cuando)\\b|\\b(?:how long|cuanto tiempo|hace cuanto|" +
    "(?:what|which|que) (?:year|month|date|day|ano|mes|fecha|dia))\\b",
);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
/** It recalls what the asker was told, and does not merely address someone, as "can you" does. */
const ASKS_WHAT_WAS_TOLD = new RegExp(
  "\\b(?:did you|your|you (?:\\w+ed|said|told|gave|wrote|made|had|were)|we (?:discussed|talked)|" +
    "dijiste|diste|recomendaste|sugeriste|mencionaste)\\b",
);
const ASKS_HOW = new RegExp(
  "\\bhow (?:to|(?:do|can|could|should|would) (?:i|we|one))\\b|\\bthe (?:fix|solution|workaround)\\b|" +
    "\\bcomo (?:se|hago|hacemos|puedo|podemos|arreglo|\\w+[aei]r)\\b|\\bla solucion\\b",
);
const ASKS_OF_PAST =
  /\b(?:first|originally|initially|before|previous(?:ly)?|used to|primer[oa]?|al principio|antes|anterior)\b/;

/** What a query asks for. */
export interface Question {
  /** Its content words, or its stop words if it has no others. */
  words: QueryTerm[];
  periods: LocalPeriod[];
  /** Its answer is a time. */
  asksWhen: boolean;
  /** It asks how things were, so a later statement is no better than an earlier one. */
  asksOfPast: boolean;
  /** What was told to whoever asks, such as a solution, or something about them. */
  seeks: "advice" | "asker" | undefined;
  /** Its script has no spaces, so its `words` are pairs of characters, many across two words. */
  unspaced: boolean;
  /** It asks for tests, examples or docs. */
  roles: FileRole[];
}

function soughtIn(folded: string): Question["seeks"] {
  if (ASKS_HOW.test(folded) || ASKS_WHAT_WAS_TOLD.test(folded)) return "advice";
  return FIRST_PERSON.test(folded) ? "asker" : undefined;
}

export function readQuestion(query: string, now: number, zone?: TimeZone): Question {
  const all = searchTerms(query);
  const content = all.filter((word) => !word.stop);
  const periods = findDates(query, clockAt(now, zone)).filter(({ start, end }) => end > start);
  const folded = fold(query);
  return {
    words: content.length > 0 ? content : all,
    periods: periods.length > MOST_PERIODS ? [] : periods.map((one) => localPeriod(one, now, zone)),
    asksWhen: ASKS_WHEN.test(folded),
    asksOfPast: periods.length > 0 || ASKS_WHEN.test(folded) || ASKS_OF_PAST.test(folded),
    seeks: soughtIn(folded),
    unspaced: UNSPACED.test(query),
    roles: rolesAskedFor(folded),
  };
}
