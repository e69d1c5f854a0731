import { type FileRole, rolesAskedFor } from "../text/code/file-roles.js";
import { findDates } from "../text/dates/mentions.js";
import { clockAt, type LocalPeriod, localPeriod, type TimeZone } from "../text/dates/time-zone.js";
import { fold } from "../text/fold.js";
import { type QueryTerm, queryTerms } from "../text/words/terms.js";

/** More dates than this make a pasted text, not a question about a time. */
const MOST_PERIODS = 4;

const ASKS_WHEN = new RegExp(
  "^\\W*(?:since |desde )?(?:when|cuando)\\b|\\b(?:how long|cuanto tiempo|hace cuanto|" +
    "(?:what|which|que) (?:year|month|date|day|ano|mes|fecha|dia))\\b",
);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const FIRST_PERSON = /\b(?:i|my|yo|mis?)\b/;
const SECOND_PERSON = /\b(?:your?|tus?|usted)\b/;

/** What a query asks for. */
export interface Question {
  /** Its content words, or its stop words if it has no others. */
  words: QueryTerm[];
  periods: LocalPeriod[];
  /** Its answer is a time. */
  asksWhen: boolean;
  /** It is about whoever asks, and not about what they were told. */
  aboutSelf: boolean;
  /** Its script has no spaces, so its `words` are pairs of characters, many across two words. */
  unspaced: boolean;
  /** It asks for tests, examples or docs. */
  roles: FileRole[];
}

export function readQuestion(query: string, now: number, zone?: TimeZone): Question {
  const all = queryTerms(query);
  const content = all.filter((word) => !word.stop);
  const periods = findDates(query, clockAt(now, zone)).filter(({ start, end }) => end > start);
  const folded = fold(query);
  return {
    words: content.length > 0 ? content : all,
    periods: periods.length > MOST_PERIODS ? [] : periods.map((one) => localPeriod(one, now, zone)),
    asksWhen: ASKS_WHEN.test(folded),
    aboutSelf: FIRST_PERSON.test(folded) && !SECOND_PERSON.test(folded),
    unspaced: UNSPACED.test(query),
    roles: rolesAskedFor(folded),
  };
}
