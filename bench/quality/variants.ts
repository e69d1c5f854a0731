import type { Question } from "../../src/search/question.js";
import { rank } from "../../src/search/ranking.js";
import { FILE_WEIGHTS, WEIGHTS } from "../../src/search/weights.js";
import type { Candidate, Candidates } from "../../src/storage/passage-index.js";

/** Another way to order the candidates of the same search. Gives passage ids, best first. */
export interface Variant {
  name: string;
  order(found: Candidates, question: Question, model: string): number[];
}

const FUSION_DEPTH = 100;
const FUSION_OFFSET = 60;

const orderBy = ({ candidates }: Candidates, score: (one: Candidate) => number) =>
  candidates
    .filter((one) => score(one) > 0)
    .sort((a, b) => score(b) - score(a))
    .map(({ id }) => id);

const byWords = (found: Candidates) => orderBy(found, (one) => one.bm25);
const byVectors = (found: Candidates) => orderBy(found, (one) => one.cosine ?? 0);

function byFusedRanks(found: Candidates): number[] {
  const scores = new Map<number, number>();
  for (const ids of [byWords(found), byVectors(found)]) {
    for (const [place, id] of ids.slice(0, FUSION_DEPTH).entries()) {
      scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION_OFFSET + place + 1));
    }
  }
  return orderBy(found, ({ id }) => scores.get(id) ?? 0);
}

export const baselines: Variant[] = [
  { name: "BM25", order: byWords },
  { name: "Vectors", order: byVectors },
  { name: "Rank fusion", order: byFusedRanks },
];

function without(
  label: string,
  weights: typeof WEIGHTS,
  fileWeights: typeof FILE_WEIGHTS,
): Variant {
  return {
    name: `Without ${label}`,
    order: (found, question, model) =>
      rank(found, question, model, weights, fileWeights).map(({ id }) => id),
  };
}

export const ablations: Variant[] = Object.keys(WEIGHTS).map((name) =>
  without(`\`${name}\``, { ...WEIGHTS, [name]: 0 }, FILE_WEIGHTS),
);

const fileSignals = Object.keys(FILE_WEIGHTS);

export const fileAblations: Variant[] = [
  ...fileSignals.map((name) => without(`\`${name}\``, WEIGHTS, { ...FILE_WEIGHTS, [name]: 0 })),
  without("any of them", WEIGHTS, {
    ...FILE_WEIGHTS,
    ...Object.fromEntries(fileSignals.map((name) => [name, 0])),
  }),
];
