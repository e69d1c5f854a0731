import type { Candidates } from "../storage/passage-index.js";
import { rarity } from "../storage/scoring/keyword-scores.js";
import { raritiesIn, rarityOf } from "./matches.js";

export const NO_CANDIDATES: Candidates = {
  candidates: [],
  medianCosine: 0,
  passages: 0,
  holders: [],
};

const sum = <T>(list: T[], value: (one: T) => number) =>
  list.reduce((all, one) => all + value(one), 0);

/** The candidates of several indexes, whose ids differ, as one index of all their passages would give them. */
export function pooled(parts: Candidates[]): Candidates {
  const passages = sum(parts, (part) => part.passages);
  const words = Math.max(...parts.map(({ holders }) => holders.length));
  const holders = Array.from({ length: words }, (_, at) =>
    sum(parts, (part) => part.holders[at] ?? 0),
  );
  const rarities = raritiesIn({ holders, passages });
  const wholeQuery = sum(holders, (count) => rarity(Math.max(count, 1), passages)) || 1;
  const candidates = parts.flatMap((part) => {
    const ownRarities = raritiesIn(part);
    return part.candidates.map((one) => {
      const [own, shared] = [rarityOf(one.held, ownRarities), rarityOf(one.held, rarities)];
      const factor = own > 0 ? shared / own : 1;
      const coverage = own > 0 ? shared / wholeQuery : one.coverage;
      return { ...one, coverage, bm25: one.bm25 * factor, itemBm25: one.itemBm25 * factor };
    });
  });
  const embedded = parts.filter(({ medianCosine }) => medianCosine !== 0);
  const weight = sum(embedded, (part) => part.passages) || 1;
  const medianCosine = sum(embedded, (part) => part.medianCosine * part.passages) / weight;
  return { passages, holders, medianCosine, candidates: candidates.sort((a, b) => b.at - a.at) };
}
