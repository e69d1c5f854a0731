import type { Scope } from "./scope.js";
import type { Slots } from "./slots.js";

/** How soon repeats of a word stop counting, and how much a long text is held back. */
const K1 = 1.2;
const B = 0.75;

/** A word's weight in BM25. */
export const rarity = (holders: number, total: number) =>
  Math.log(1 + (total - holders + 0.5) / (holders + 0.5));

const saturation = (count: number, relativeLength: number) =>
  (count * (K1 + 1)) / (count + K1 * (1 - B + B * relativeLength));

/** A passage's id for each use of a term. */
export type UsesOf = (term: string) => Int32Array;

export interface KeywordScores {
  /** The passages that hold any of the words. */
  matched: Int32Array;
  /** By passage id. */
  bm25: Float32Array;
  /** A bit for each of the first 32 words that a passage holds. */
  held(id: number): number;
  /** The share of the query that a passage holds, weighted by rarity. */
  coverage(id: number): number;
  /** By word, how many passages hold it, and how many items. */
  holders: number[];
  itemHolders: number[];
  /** By item id. */
  itemBm25: Float32Array;
  /** Lets another search have its memory. */
  release(): void;
}

const totalLength = (lists: Int32Array[]) => lists.reduce((sum, list) => sum + list.length, 0);

// Shared by all searches, and all zeros between words: fresh memory is slow to touch.
let counts = new Int32Array(0);
let formCounts = new Int32Array(0);
/** What finished searches left, all zeros. */
const spare: { bm25: Float32Array; bits: Int32Array }[] = [];
const MOST_SPARE = 8;

function takeMemory(size: number) {
  const room = Math.ceil(size * 1.125);
  if (counts.length < size) [counts, formCounts] = [new Int32Array(room), new Int32Array(room)];
  const kept = spare.pop();
  if (kept && kept.bm25.length >= size) return kept;
  return { bm25: new Float32Array(room), bits: new Int32Array(room) };
}

/**
 * Puts each passage's uses of a word in `counts`, and returns the passages that hold it. One use can
 * be indexed under several forms, so the commonest form counts.
 */
function countUses(lists: Int32Array[], allowed: Uint8Array): Int32Array {
  const holders = new Int32Array(totalLength(lists));
  let found = 0;
  for (const uses of lists.toSorted((a, b) => b.length - a.length)) {
    const isFirst = found === 0;
    const tally = isFirst ? counts : formCounts;
    for (let at = 0; at < uses.length; at++) {
      const id = uses[at] ?? 0;
      if (!allowed[id]) continue;
      const before = counts[id] ?? 0;
      if (before === 0) holders[found++] = id;
      const count = (tally[id] ?? 0) + 1;
      tally[id] = count;
      if (count > before) counts[id] = count;
    }
    if (!isFirst) for (const id of uses) formCounts[id] = 0;
  }
  return holders.subarray(0, found);
}

/** BM25 of passages and of whole items, with statistics from the scope alone. */
export function scoreKeywords(
  usesOf: UsesOf,
  slots: Slots,
  scope: Scope,
  words: string[][],
): KeywordScores {
  const uses = words.map((forms) => forms.map((form) => usesOf(form)));
  const matched = new Int32Array(Math.min(scope.ids.length, totalLength(uses.flat())));
  const memory = takeMemory(slots.size);
  const { bm25 } = memory;
  /** One for every 32 words, by passage id. */
  const bitSets: Int32Array[] = [memory.bits];
  const rarities: number[] = [];
  const holderCounts: number[] = [];
  const itemHolders: number[] = [];
  const itemBm25 = new Float32Array(scope.itemLengths.length);
  const itemCounts = new Int32Array(scope.itemLengths.length);
  const meanLength = scope.length / scope.ids.length || 1;
  const meanItemLength = scope.length / scope.items || 1;
  let matches = 0;
  let wholeQuery = 0;

  for (const [word, lists] of uses.entries()) {
    const holders = countUses(lists, scope.allowed);
    const weight = rarity(holders.length, scope.ids.length);
    // A word that nothing holds counts as the rarest that something could.
    wholeQuery += rarity(Math.max(holders.length, 1), scope.ids.length);
    rarities.push(weight);
    holderCounts.push(holders.length);
    const bits = bitSets[word >> 5] ?? new Int32Array(slots.size);
    bitSets[word >> 5] = bits;
    const bit = 1 << word;
    const items: number[] = [];
    for (let at = 0; at < holders.length; at++) {
      const id = holders[at] ?? 0;
      const count = counts[id] ?? 0;
      const item = slots.item(id);
      if (bm25[id] === 0) matched[matches++] = id;
      bm25[id] = (bm25[id] ?? 0) + weight * saturation(count, slots.length(id) / meanLength);
      bits[id] = (bits[id] ?? 0) | bit;
      if (itemCounts[item] === 0) items.push(item);
      itemCounts[item] = (itemCounts[item] ?? 0) + count;
      counts[id] = 0;
    }
    itemHolders.push(items.length);
    const itemWeight = rarity(items.length, scope.items);
    for (const item of items) {
      const length = (scope.itemLengths[item] ?? 0) / meanItemLength;
      const gain = itemWeight * saturation(itemCounts[item] ?? 0, length);
      itemBm25[item] = (itemBm25[item] ?? 0) + gain;
      itemCounts[item] = 0;
    }
  }
  const holds = (id: number, word: number) => ((bitSets[word >> 5]?.[id] ?? 0) >>> word) & 1;
  return {
    matched: matched.subarray(0, matches),
    bm25,
    held: (id) => bitSets[0]?.[id] ?? 0,
    coverage: (id) =>
      rarities.reduce((sum, weight, word) => sum + weight * holds(id, word), 0) / (wholeQuery || 1),
    holders: holderCounts,
    itemHolders,
    itemBm25,
    release() {
      for (let at = 0; at < matches; at++) {
        const id = matched[at] ?? 0;
        bm25[id] = 0;
        memory.bits[id] = 0;
      }
      if (spare.length < MOST_SPARE) spare.push(memory);
    },
  };
}
