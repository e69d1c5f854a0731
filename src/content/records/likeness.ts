import { fold } from "../../text/fold.js";
import { queryTerms } from "../../text/words/terms.js";

/** Shares of the shorter text's words that the other must have. */
const SAME_TOPIC = 0.6;
const SAME_WORDING = 0.8;
/** A calibrated similarity at which two texts are about one thing, in whatever words. */
const SAME_MEANING = 0.9;

const NEGATION =
  /\b(not|no|never|none|neither|without|cannot|stopped|dropped|nunca|jamas|sin|ni|tampoco)\b|n['’]t\b/;

const numbersIn = (text: string) => new Set(text.match(/(?<![\p{L}\d])[-+−]?\d+(?:[.,:]\d+)*/gu));
const wordsIn = (text: string) =>
  queryTerms(text).filter((term) => !term.stop && !/^\d/.test(term.word));

/**
 * Whether two texts are likely to say the same, or to disagree. They disagree when they are about
 * one thing and differ in a number or a negation, or when each has a word in the other's place.
 * It is a hint for the reviewer, and decides nothing.
 */
export function likeness(
  a: string,
  b: string,
  similarity = 0,
): "duplicate" | "conflict" | undefined {
  const [ours, theirs] = [wordsIn(a), wordsIn(b)];
  const theirForms = new Set(theirs.flatMap((term) => term.forms));
  const shared = ours.filter((term) => term.forms.some((form) => theirForms.has(form))).length;
  const share = shared / Math.max(1, Math.min(ours.length, theirs.length));
  if (
    similarity < SAME_MEANING &&
    (share < SAME_TOPIC || shared < Math.min(2, ours.length, theirs.length))
  )
    return undefined;

  const [ourNumbers, theirNumbers] = [numbersIn(a), numbersIn(b)];
  const lacks = (some: Set<string>, others: Set<string>) =>
    [...some].some((number) => !others.has(number));
  if (lacks(ourNumbers, theirNumbers) && lacks(theirNumbers, ourNumbers)) return "conflict";
  if (NEGATION.test(fold(a)) !== NEGATION.test(fold(b))) return "conflict";
  const swapped = ours.length - shared === 1 && theirs.length - shared === 1;
  if (swapped && shared >= 2) return "conflict";
  return share >= SAME_WORDING || similarity >= SAME_MEANING ? "duplicate" : undefined;
}
