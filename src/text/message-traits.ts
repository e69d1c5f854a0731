import { speaksOfTime } from "./dates/mentions.js";

/** What ranking needs of a message's text. */
export interface MessageTraits {
  asks: boolean;
  speaksOfTime: boolean;
  /** Its speaker says something of themselves. */
  isFirstHand: boolean;
}

/** In characters. Sooner or later, a long message holds every kind of word. */
const OPENING = 640;
const QUESTION_MARK = /[?？؟]/;
const SENTENCE = /[^.!?\n]+[.!?]?/g;

/** "I" and "my", in English and Spanish. */
export const FIRST_PERSON = /(?<![\p{L}\p{N}])(?:i|my|yo|mis?)(?![\p{L}\p{N}])/iu;

export function traitsOf(text: string): MessageTraits {
  const opening = text.slice(0, OPENING);
  const statements = opening.match(SENTENCE)?.filter((one) => !one.endsWith("?")) ?? [];
  return {
    asks: QUESTION_MARK.test(text),
    speaksOfTime: speaksOfTime(opening),
    isFirstHand: statements.some((one) => FIRST_PERSON.test(one)),
  };
}
