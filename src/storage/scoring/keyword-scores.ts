import type { Scope } from "./scope.js";
import type { Slots } from "./slots.js";

/** How soon repeats of a word stop counting, and how much a long text is held back. */
const K1 = 1.2;
const B = 0.75;

const rarity = (holders: number, total: number) =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

const saturation = (count: number, relativeLength: number) =>
  (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));

/** A passage's id for each use of a term. */
export type UsesOf = (term: string) => Int32Array;

export interface KeywordScores {
  /** The passages that hold any of the words. */
  matched: number[];
  /** By passage id. */
  bm25: Float32Array;
  coverage: Float32Array;
  held: Int32Array;
  /** By word. */
  rarities: number[];
  /** By item id. */
  itemBm25: Float32Array;
}

/** Adds each passage's uses of a word to `counts`, and returns the passages that hold it. */
function countUses(usesOf: UsesOf, scope: Scope, forms: string[], counts: Int32Array) {
  const holders: number[] = [];
  for (const form of forms) {
    const uses = usesOf(form);
    for (let at = 0; at < uses.length; at++) {
      const id = uses[at] ?? 0;
      if (!scope.allowed[id]) continue;
      if (counts[id] === 0) holders.push(id);
      counts[id] = (counts[id] ?? 0) + 1;
    }
  }
  return holders;
}

/** BM25 of passages and of whole items, with statistics from the scope alone. */
export function scoreKeywords(
  usesOf: UsesOf,
  slots: Slots,
  scope: Scope,
  words: string[][],
): KeywordScores {
  const matched: number[] = [];
  const bm25 = new Float32Array(slots.size);
  const coverage = new Float32Array(slots.size);
  const held = new Int32Array(slots.size);
  const rarities: number[] = [];
  const counts = new Int32Array(slots.size);
  const itemBm25 = new Float32Array(scope.itemLengths.length);
  const itemCounts = new Int32Array(scope.itemLengths.length);
  const meanLength = scope.length / scope.ids.length || 1;
  const meanItemLength = scope.length / scope.items || 1;
  let wholeQuery = 0;

  for (const forms of words) {
    const holders = countUses(usesOf, scope, forms, counts);
    const weight = rarity(holders.length, scope.ids.length);
    // A word that nothing holds counts as the rarest that something could.
    wholeQuery += rarity(Math.max(holders.length, 1), scope.ids.length);
    const bit = rarities.length < 32 ? 1 << rarities.length : 0;
    rarities.push(weight);
    const items: number[] = [];
    for (const id of holders) {
      const count = counts[id] ?? 0;
      const item = slots.item(id);
      if (bm25[id] === 0) matched.push(id);
      bm25[id] = (bm25[id] ?? 0) + weight * saturation(count, slots.length(id) / meanLength);
      coverage[id] = (coverage[id] ?? 0) + weight;
      held[id] = (held[id] ?? 0) | bit;
      if (itemCounts[item] === 0) items.push(item);
      itemCounts[item] = (itemCounts[item] ?? 0) + count;
      counts[id] = 0;
    }
    const itemWeight = rarity(items.length, scope.items);
    for (const item of items) {
      const length = (scope.itemLengths[item] ?? 0) / meanItemLength;
      const gain = itemWeight * saturation(itemCounts[item] ?? 0, length);
      itemBm25[item] = (itemBm25[item] ?? 0) + gain;
      itemCounts[item] = 0;
    }
  }
  for (const id of matched) coverage[id] = (coverage[id] ?? 0) / wholeQuery;
  return { matched, bm25, coverage, held, rarities, itemBm25 };
}
