import type { PassageFilter } from "../passage-index.js";
import type { View } from "./candidates.js";
import type { UsesOf } from "./keyword-scores.js";
import { filterKey, findScope } from "./scope.js";
import { renumber, SLOT_WORDS, Slots } from "./slots.js";

// A search of a small part of a large index reads that part alone, so its cost is not the whole's.

/** Reading passages one by one pays up to this many of them. */
export const MOST_FEW = 1000;
/** And up to this share of all, which is less once the whole is in memory. */
export const fewShare = (isMirrored: boolean) => (isMirrored ? 0.005 : 0.05);

const MOST_REMEMBERED = 100;

/** The filters that have passed too many, which are not worth counting again. */
export class WideFilters {
  readonly #keys = new Set<string>();

  has(filter: PassageFilter): boolean {
    return this.#keys.has(filterKey(filter));
  }

  add(filter: PassageFilter): void {
    if (this.#keys.size >= MOST_REMEMBERED) this.#keys.clear();
    this.#keys.add(filterKey(filter));
  }
}

export type FewView = View & Required<Pick<View, "stored">> & { unembedded: number[] };

/** The passages and windows of the items that a filter admits, each list in the same order. */
interface Rows {
  slots: Uint8Array;
  /** The id of each one's vector, or 0. */
  vectors: Int32Array;
  /** Numbers them from 1. */
  usesOf: UsesOf;
}

/** `isComparable` says whether the query has a vector of the stored ones' model. */
export function viewOfFew(rows: Rows, filter: PassageFilter, isComparable: boolean): FewView {
  const size = rows.vectors.length + 1;
  const ints = new Int32Array(size * SLOT_WORDS);
  new Uint8Array(ints.buffer).set(rows.slots, SLOT_WORDS * Int32Array.BYTES_PER_ELEMENT);
  const stored = renumber(ints);
  const slots = new Slots({ size, ints });
  const items = Int32Array.from(stored.items.keys());
  // So few are all compared in full, and need of a sketch only its vector's id.
  const vectors = new Int32Array(size);
  vectors.set(rows.vectors, 1);
  return {
    slots,
    stored,
    scope: findScope(slots, filter, items, items.length),
    usesOf: rows.usesOf,
    sketches: isComparable ? { ints: vectors, stride: 1, centre: new Float32Array(0) } : undefined,
    unembedded: [...vectors.keys()].filter((id) => id > 0 && vectors[id] === 0),
  };
}

/** The index's own ids of these passages of a view. */
export const storedIds = ({ stored }: Pick<View, "stored">, ids: number[]) =>
  stored ? ids.map((id) => stored.ids[id] ?? 0) : ids;
