import type { Candidates } from "../storage/passage-index.js";
import { rarity } from "../storage/scoring/keyword-scores.js";
import { raritiesOf, rarityOf } from "./matches.js";

export const NO_CANDIDATES: Candidates = {
  candidates: [],
  medianCosine: 0,
  passages: 0,
  holders: [],
  items: 0,
  itemHolders: [],
};

const sum = <T>(list: T[], value: (one: T) => number) =>
  list.reduce((all, one) => all + value(one), 0);

function totals(parts: Candidates[], counts: "holders" | "itemHolders"): number[] {
  const words = Math.max(...parts.map((part) => part[counts].length));
  return Array.from({ length: words }, (_, at) => sum(parts, (part) => part[counts][at] ?? 0));
}

/** By how much a score for the words in `held` changes when their rarities do. */
const factorOf = (held: number, own: number[], shared: number[]) =>
  held === 0 ? 1 : rarityOf(held, shared) / rarityOf(held, own);

/** The candidates of several indexes, whose ids differ, as one index of all their passages would give them. */
export function pooled(parts: Candidates[]): Candidates {
  const [passages, items] = [sum(parts, (part) => part.passages), sum(parts, (part) => part.items)];
  const [holders, itemHolders] = [totals(parts, "holders"), totals(parts, "itemHolders")];
  const [rarities, itemRarities] = [raritiesOf(holders, passages), raritiesOf(itemHolders, items)];
  const wholeQuery = sum(holders, (count) => rarity(Math.max(count, 1), passages)) || 1;
  const candidates = parts.flatMap((part) => {
    const own = raritiesOf(part.holders, part.passages);
    const ownOfItems = raritiesOf(part.itemHolders, part.items);
    const heldIn = new Map<number, number>();
    for (const { item, held } of part.candidates) heldIn.set(item, (heldIn.get(item) ?? 0) | held);
    return part.candidates.map((one) => ({
      ...one,
      coverage: one.held === 0 ? one.coverage : rarityOf(one.held, rarities) / wholeQuery,
      bm25: one.bm25 * factorOf(one.held, own, rarities),
      itemBm25: one.itemBm25 * factorOf(heldIn.get(one.item) ?? 0, ownOfItems, itemRarities),
    }));
  });
  const embedded = parts.filter(({ medianCosine }) => medianCosine !== 0);
  const weight = sum(embedded, (part) => part.passages) || 1;
  const medianCosine = sum(embedded, (part) => part.medianCosine * part.passages) / weight;
  candidates.sort((a, b) => b.at - a.at);
  return { passages, holders, items, itemHolders, medianCosine, candidates };
}
