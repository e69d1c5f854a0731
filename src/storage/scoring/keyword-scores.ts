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

/** A passage's id for each use of a term, in rising order. */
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

/** What finished searches left, all zeros: fresh memory is slow to touch. */
const spare: Memory[] = [];
const MOST_SPARE = 8;

/** By passage id, but for `matched`, which lists the first `matches` of them. */
interface Memory {
  bm25: Float32Array;
  bits: Int32Array;
  matched: Int32Array;
  matches: number;
}

function takeMemory(size: number): Memory {
  const kept = spare.pop();
  if (kept && kept.bm25.length >= size) return kept;
  const room = Math.ceil(size * 1.125);
  return {
    bm25: new Float32Array(room),
    bits: new Int32Array(room),
    matched: new Int32Array(room),
    matches: 0,
  };
}

/** One use can be indexed under several forms, so in each passage the commonest form counts. */
function merged(a: Int32Array, b: Int32Array): Int32Array {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const both = new Int32Array(a.length + b.length);
  let [i, j, count] = [0, 0, 0];
  while (i < a.length && j < b.length) {
    const x = a[i] ?? 0;
    const y = b[j] ?? 0;
    both[count++] = Math.min(x, y);
    if (x <= y) i++;
    if (y <= x) j++;
  }
  const rest = i < a.length ? a.subarray(i) : b.subarray(j);
  both.set(rest, count);
  return both.subarray(0, count + rest.length);
}

/** Counts the uses in each item, lists those items, and returns how many passages hold the word. */
function tally(
  uses: Int32Array,
  itemOf: Int32Array,
  itemCounts: Int32Array,
  items: number[],
): number {
  let holders = 0;
  let last = 0;
  for (let at = 0; at < uses.length; at++) {
    const id = uses[at] ?? 0;
    const item = id < itemOf.length ? (itemOf[id] ?? 0) : 0;
    if (item === 0) continue;
    if (id !== last) holders++;
    last = id;
    const before = itemCounts[item] ?? 0;
    if (before === 0) items.push(item);
    itemCounts[item] = before + 1;
  }
  return holders;
}

function addScores(
  uses: Int32Array,
  scope: Scope,
  weight: number,
  memory: Memory,
  bits: Int32Array,
  bit: number,
): void {
  const { itemOf, lengths } = scope;
  const { bm25, matched } = memory;
  const perWord = scope.length > 0 ? scope.ids.length / scope.length : 1;
  let { matches } = memory;
  for (let at = 0; at < uses.length; ) {
    const id = uses[at++] ?? 0;
    let count = 1;
    for (; at < uses.length && uses[at] === id; at++) count++;
    if (id >= itemOf.length || itemOf[id] === 0) continue;
    const before = bm25[id] ?? 0;
    if (before === 0) matched[matches++] = id;
    bm25[id] = before + weight * saturation(count, (lengths[id] ?? 0) * perWord);
    bits[id] = (bits[id] ?? 0) | bit;
  }
  memory.matches = matches;
}

function release(memory: Memory): void {
  const { bm25, bits, matched, matches } = memory;
  if (matches > bm25.length / 16) for (const list of [bm25, bits]) list.fill(0);
  else {
    for (let at = 0; at < matches; at++) {
      bm25[matched[at] ?? 0] = 0;
      bits[matched[at] ?? 0] = 0;
    }
  }
  memory.matches = 0;
  if (spare.length < MOST_SPARE) spare.push(memory);
}

/** BM25 of passages and of whole items, with statistics from the scope alone. */
export function scoreKeywords(
  usesOf: UsesOf,
  slots: Slots,
  scope: Scope,
  words: string[][],
): KeywordScores {
  const memory = takeMemory(slots.size);
  /** One for every 32 words, by passage id. */
  const bitSets = [memory.bits];
  const [rarities, holders, itemHolders]: [number[], number[], number[]] = [[], [], []];
  const itemBm25 = new Float32Array(scope.itemLengths.length);
  const itemCounts = new Int32Array(scope.itemLengths.length);
  const meanItemLength = scope.length / scope.items || 1;
  let wholeQuery = 0;

  for (const [word, forms] of words.entries()) {
    const uses = forms.map((form) => usesOf(form)).reduce(merged, new Int32Array(0));
    const items: number[] = [];
    const count = tally(uses, scope.itemOf, itemCounts, items);
    const weight = rarity(count, scope.ids.length);
    // A word that nothing holds counts as the rarest that something could.
    wholeQuery += rarity(Math.max(count, 1), scope.ids.length);
    rarities.push(weight);
    holders.push(count);
    itemHolders.push(items.length);
    const bits = bitSets[word >> 5] ?? new Int32Array(slots.size);
    bitSets[word >> 5] = bits;
    addScores(uses, scope, weight, memory, bits, 1 << word);
    const itemWeight = rarity(items.length, scope.items);
    for (const item of items) {
      const length = (scope.itemLengths[item] ?? 0) / meanItemLength;
      itemBm25[item] =
        (itemBm25[item] ?? 0) + itemWeight * saturation(itemCounts[item] ?? 0, length);
      itemCounts[item] = 0;
    }
  }
  function coverage(id: number): number {
    let covered = 0;
    for (let word = 0; word < rarities.length; word++) {
      if (((bitSets[word >> 5]?.[id] ?? 0) >>> word) & 1) covered += rarities[word] ?? 0;
    }
    return covered / (wholeQuery || 1);
  }
  return {
    matched: memory.matched.subarray(0, memory.matches),
    bm25: memory.bm25,
    held: (id) => memory.bits[id] ?? 0,
    coverage,
    holders,
    itemHolders,
    itemBm25,
    release: () => release(memory),
  };
}
