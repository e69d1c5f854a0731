import type { Candidate, Candidates } from "../storage/passage-index.js";
import { rarity } from "../storage/scoring/keyword-scores.js";
import type { Question } from "./question.js";

/** Words are trusted in full once a passage covers this much of the query. */
const FULL_COVERAGE = 0.5;
const FULL_COVERAGE_OF_PAIRS = 0.2;
/** Among a few passages the median is close to the best, which would blow up small differences. */
const LEAST_COSINE_SPREAD = 0.1;
/** Keeps the passages below the median in the order of their cosines. */
const COSINE_TRACE = 0.01;

/** How well a candidate matches by itself. Each figure is a share of the best candidate's. */
export interface Match {
  candidate: Candidate;
  words: number;
  meaning: number;
}

export const largest = <T>(list: T[], value: (one: T) => number | undefined) =>
  list.reduce((most, one) => Math.max(most, value(one) ?? 0), 0);

/** For each word of the query, its weight in BM25. */
export const raritiesOf = (holders: number[], total: number) =>
  holders.map((count) => rarity(count, total));

/** Of the words whose bits are set. */
export function rarityOf(held: number, rarities: number[]): number {
  let sum = 0;
  for (let bits = held, at = 0; bits !== 0; bits >>>= 1, at++) {
    if (bits & 1) sum += rarities[at] ?? 0;
  }
  return sum;
}

/** From 0 to 1. Words mislead when no passage holds much of the query, as across languages. */
export function trustInWords({ candidates }: Candidates, { unspaced }: Question): number {
  if (candidates.every(({ cosine }) => cosine === undefined)) return 1;
  const covered = largest(candidates, (one) => one.coverage);
  return Math.min(1, covered / (unspaced ? FULL_COVERAGE_OF_PAIRS : FULL_COVERAGE)) ** 2;
}

export function scaleMatches({ candidates, medianCosine }: Candidates): Match[] {
  const bestBm25 = largest(candidates, (one) => one.bm25) || 1;
  const bestCosine = largest(candidates, (one) => one.cosine);
  const spread = Math.max(bestCosine - medianCosine, LEAST_COSINE_SPREAD);
  return candidates.map((candidate) => {
    const { bm25, cosine, coverage } = candidate;
    const words = bm25 / bestBm25;
    // A passage that still waits for its vector is judged by its words.
    const meaning =
      cosine === undefined
        ? words * coverage
        : Math.max(0, 1 - (bestCosine - cosine) / spread) + COSINE_TRACE * cosine;
    return { candidate, words, meaning };
  });
}
