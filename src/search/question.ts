import type { Period } from "../text/calendar.js";
import { findDates } from "../text/date-mentions.js";
import { type QueryTerm, queryTerms } from "../text/terms.js";

/** More dates than this make a pasted text, not a question about a time. */
const MOST_PERIODS = 4;

/** What a query asks for. */
export interface Question {
  /** Its content words, or its stop words if it has no others. */
  words: QueryTerm[];
  periods: Period[];
}

export function readQuestion(query: string, now: number): Question {
  const all = queryTerms(query);
  const content = all.filter((word) => !word.stop);
  const periods = findDates(query, now).filter(({ start, end }) => end > start);
  return {
    words: content.length > 0 ? content : all,
    periods: periods.length > MOST_PERIODS ? [] : periods,
  };
}
