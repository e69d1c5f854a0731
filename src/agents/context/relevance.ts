import type { Candidate, Candidates } from "../../storage/passage-index.js";
import { queryTerms } from "../../text/words/terms.js";

/** Any request may hold these, and a small store has too little text to show that they are common. */
const EVERYDAY = `add again also bad best better change check come continue create day different done
  find fine first fix get give go going good got great hello help hi keep kind know last let like long
  look lot make many may mean much need new next now ok okay old one please put really right run say
  see show something start still sure take tell thank thanks thing think time today try two use used
  want way well work write yes ahora bien cosa dime favor gracias hacer haz hola nuevo puedes quiero
  usar vale ver`;

export const DEPTH = 40;

/** The index notes which of a query's words a passage holds for this many. */
const MOST_WORDS = 32;

const everyday = new Set(EVERYDAY.split(/\s+/));

/** Stemming the whole list instead would cost every prompt several milliseconds. */
function spellings(word: string): string[] {
  const base = word.replace(/(?:ing|ed|es|s)$/, "");
  return [word, base, `${base}e`, base.replace(/(.)\1$/, "$1")];
}

/** The words that say what a request is about, each as the terms that count as it. */
export function tellingWords(request: string, withEveryday = false): string[][] {
  return queryTerms(request)
    .filter(({ stop }) => !stop)
    .filter(({ word }) => withEveryday || !spellings(word).some((one) => everyday.has(one)))
    .slice(0, MOST_WORDS)
    .map(({ forms }) => forms);
}

interface Thresholds {
  /** The share of a request's words, weighted by rarity, that one shared word must make up. */
  oneWord: number;
  /** The same, for two shared words or more, or for one in a passage of `short` words at most. */
  words: number;
  short: number;
  /** The share of its own words that a passage must have in common with a long request. */
  ownWords: number;
  /** The cosine that is enough alone, and the one that is enough beside a shared word. */
  cosine: number;
  cosineWithWord: number;
  /** For a prompt: by how much a cosine must exceed the median one, and the least that it may be. */
  margin: number;
  floor: number;
  cosineAmongFew: number;
}

/** docs/benchmarks.md says how these were chosen. The cosines are the default model's. */
export const THRESHOLDS: Thresholds = {
  oneWord: 0.45,
  words: 0.3,
  short: 8,
  ownWords: 0.3,
  cosine: 0.7,
  cosineWithWord: 0.66,
  margin: 0.055,
  floor: 0.58,
  cosineAmongFew: 0.64,
};

type Signals = Pick<Candidate, "held" | "coverage" | "length" | "cosine">;

export function isRelevant({ held, coverage, length, cosine }: Signals, least = THRESHOLDS) {
  const shared = (held >>> 0).toString(2).replaceAll("0", "").length;
  const byWords =
    coverage >= (shared > 1 || length <= least.short ? least.words : least.oneWord) ||
    (shared > 1 && shared / length >= least.ownWords);
  if (cosine === undefined) return byWords;
  return cosine >= (shared > 0 ? least.cosineWithWord : least.cosine) || coverage > 0.99;
}

/** With fewer statements than this, their median says little. */
const FEWEST_FOR_MEDIAN = 20;

/** A prompt is seldom worded like the rule that it needs, so it is enough to be far nearer than most. */
export function bearsOnPrompt(
  one: Signals,
  { candidates, medianCosine }: Candidates,
  least = THRESHOLDS,
) {
  const { cosine = 0 } = one;
  const bar =
    candidates.length < FEWEST_FOR_MEDIAN
      ? least.cosineAmongFew
      : Math.max(least.floor, medianCosine + least.margin);
  return (
    cosine >= bar || isRelevant(one, least) || isRelevant({ ...one, cosine: undefined }, least)
  );
}

/** The best passage of each item, best first. */
export function bestOf(candidates: Candidate[], limit: number) {
  const seen = new Set<number>();
  return candidates
    .map(({ id, item, coverage, cosine = 0 }) => ({ id, item, score: coverage + 4 * cosine }))
    .sort((a, b) => b.score - a.score)
    .filter(({ item }) => !seen.has(item) && seen.add(item))
    .slice(0, limit);
}
