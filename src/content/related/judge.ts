import type { RelationRow } from "../../storage/tables.js";
import {
  contradicts,
  differInParticulars,
  type Features,
  restates,
  type Statement,
  swapOneWord,
  wordFeatures,
} from "./pair-features.js";
import { vectorFeatures } from "./vector-features.js";
import weights from "./weights.json" with { type: "json" };

export type Judgement = Omit<RelationRow, "newer" | "older">;

/** The chances of being on one point from which a relation is named. To call a true statement outdated costs the most. */
const REPLACES = 0.72;
const REPEATS = 0.3;
/** The same, where the words themselves deny the older statement. */
const CONTRADICTS = 0.4;
/** And where one word is another, which is as often a second point: "likes tea", "likes jazz". */
const SWAPS = 0.85;
/** The chance of either from which two are called near. It is low, so that few updates are missed. */
const NEAR = 0.12;
/** The chance of a repeat from which one of the two may stand for both. */
const SURE = 0.65;

const centre = Float32Array.from(
  Int8Array.from(Buffer.from(weights.centre, "base64")),
  (code) => code * weights.scale,
);

function oddsOf(slopes: Record<string, number>, features: Features): number {
  let logit = slopes.bias ?? 0;
  for (const [name, value] of Object.entries(features)) logit += value * (slopes[name] ?? 0);
  return Math.exp(logit);
}

function relationOf(repeats: number, replaces: number, bar = REPLACES): Judgement["relation"] {
  const [either, isUpdate] = [repeats + replaces, replaces > repeats];
  if (isUpdate ? either >= bar : either >= REPEATS) return isUpdate ? "replaces" : "repeats";
  return either >= NEAR ? "near" : null;
}

/**
 * How a statement stands to each of its nearest earlier ones, by a multinomial logistic regression
 * that `scripts/train-relations.js` fits. Vectors count only if `model` is the one that it was fitted to.
 */
export function judge(newer: Statement, neighbours: Statement[], model?: string): Judgement[] {
  const vectors = neighbours.flatMap(({ vector }) => (vector ? [vector] : []));
  const byMeaning =
    model === weights.model && newer.vector && vectors.length === neighbours.length
      ? vectorFeatures(newer.vector, vectors, centre)
      : undefined;
  const fitted = byMeaning ? weights.withVector : weights.wordsAlone;
  const byWords = wordFeatures(newer, neighbours);
  const judged = neighbours.map((older, at): Judgement => {
    const features = { ...byWords[at], ...byMeaning?.[at] };
    if (newer.subject && older.subject && newer.subject !== older.subject)
      return { relation: null, chance: 0, sure: 0 };
    const odds = [fitted.repeats, fitted.replaces].map((slopes) => oddsOf(slopes, features));
    const total = odds.reduce((sum, one) => sum + one, 1);
    const [same = 0, other = 0] = odds.map((one) => one / total);
    const either = same + other;
    const bar = contradicts(newer, older)
      ? CONTRADICTS
      : swapOneWord(newer, older)
        ? SWAPS
        : undefined;
    const repeats = bar ? 0 : restates(newer, older) ? either : same;
    return {
      relation: relationOf(repeats, either - repeats, bar),
      chance: Number(either.toFixed(3)),
      sure: Number(repeats >= SURE && !differInParticulars(newer, older)),
    };
  });
  // A statement is on one point. Older ones on that point are reached through the likeliest.
  const named = judged.filter(({ relation }) => relation && relation !== "near");
  for (const one of named.sort((a, b) => b.chance - a.chance).slice(1)) {
    if (!one.sure) one.relation = "near";
  }
  return judged;
}
