import type { Candidates } from "../storage/passage-index.js";
import { largest } from "./matches.js";
import { pooled } from "./pool.js";
import type { Question } from "./question.js";
import { type Ranked, rank, rankByMeaning } from "./ranking.js";

/** What a search's hits were ranked by, so that they can be ranked beside those of another. */
export interface Basis extends Candidates {
  model?: string | undefined;
}

/** Holds no text, and no id of the index. */
export function basisOf(found: Candidates, best: Ranked[], model: string | undefined): Basis {
  const ids = new Set(best.map(({ id }) => id));
  const items = [...new Set(found.candidates.flatMap(({ id, item }) => (ids.has(id) ? item : [])))];
  const places = new Map(items.map((item, at) => [item, at]));
  const candidates = found.candidates
    .filter(({ item }) => places.has(item))
    .map((one, id) => ({ ...one, id, item: places.get(one.item) ?? 0, file: undefined }));
  return { ...found, candidates, model };
}

const bestCosine = ({ candidates }: Basis) => largest(candidates, (one) => one.cosine);

/** Two models' cosines compare only by how far they are above the median. */
function inCosinesOf(reference: Basis, basis: Basis): Basis {
  if (basis.model === reference.model || basis.model === undefined) return basis;
  const spread = (one: Basis) => bestCosine(one) - one.medianCosine;
  const scale = spread(reference) / (spread(basis) || 1);
  const candidates = basis.candidates.map((one) => ({
    ...one,
    cosine: one.cosine && reference.medianCosine + (one.cosine - basis.medianCosine) * scale,
  }));
  return { ...basis, candidates, medianCosine: reference.medianCosine };
}

/** For each search, the scores that one store would have given its hits, best first. */
export function scoresTogether(bases: Basis[], question: Question, byMeaning: boolean): number[][] {
  const reference = bases.find(({ model }) => model !== undefined);
  const parts = bases.map((given, place) => {
    const basis = inCosinesOf(reference ?? given, given);
    const apart = (id: number) => id * bases.length + place;
    const candidates = basis.candidates.map((one) => ({
      ...one,
      id: apart(one.id),
      item: apart(one.item),
    }));
    return { ...basis, candidates };
  });
  const model = reference?.model;
  const ranked =
    byMeaning && model ? rankByMeaning(pooled(parts), model) : rank(pooled(parts), question, model);
  return bases.map((_, place) =>
    ranked.filter(({ id }) => id % bases.length === place).map(({ score }) => score),
  );
}
