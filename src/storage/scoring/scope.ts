import { isBefore } from "../../text/dates/time-zone.js";
import type { PassageFilter } from "../passage-index.js";
import { nameKey, type Slots } from "./slots.js";

/** The passages that pass a filter. */
export interface Scope {
  ids: Int32Array;
  /** Those of these passages. */
  windows: Int32Array;
  /** By passage id: its item if it passes, or 0, and its length. A search reads these sooner than slots. */
  itemOf: Int32Array;
  lengths: Uint16Array;
  /** In content words: of them all, and by item id. */
  length: number;
  itemLengths: Int32Array;
  items: number;
  /** By item id, the position of its last passage here. */
  lastPositions: Int32Array;
}

export function filterKey({ items, ...rest }: PassageFilter): string {
  const query = items?.compile();
  return JSON.stringify([rest, query?.sql, query?.parameters]);
}

/** `given` is the result of `filter.items`, and no item has an id above `lastItemId`. */
export function findScope(
  slots: Slots,
  filter: PassageFilter,
  given: Int32Array,
  lastItemId: number,
): Scope {
  const itemCount = lastItemId + 1;
  const named = new Uint8Array(itemCount);
  for (const item of given) named[item] = 1;
  const brains = new Set(filter.inForceIn.map(nameKey));
  const { since, before, messagesBefore } = filter;

  const ids = new Int32Array(slots.size);
  const itemOf = new Int32Array(slots.size);
  const lengths = new Uint16Array(slots.size);
  const itemLengths = new Int32Array(itemCount);
  const lastPositions = new Int32Array(itemCount);
  const seen = new Uint8Array(itemCount);
  let [count, length, items] = [0, 0, 0];
  const windows: number[] = [];
  let lastItem = 0;
  let passes = false;
  for (let id = 0; id < slots.size; id++) {
    const item = slots.item(id);
    if (item === 0) {
      if (slots.windowOf(id)) windows.push(id);
      continue;
    }
    if (item !== lastItem) {
      passes = named[item] === 1 || (slots.inForce(id) && brains.has(slots.brain(id)));
      lastItem = item;
    }
    if (!passes) continue;
    const at = slots.at(id);
    if ((since && isBefore(at, since)) || (before && !isBefore(at, before))) continue;
    if (messagesBefore && !isBefore(at, messagesBefore) && slots.isMessage(id)) continue;
    ids[count++] = id;
    itemOf[id] = item;
    lengths[id] = Math.min(slots.length(id), 0xffff);
    length += slots.length(id);
    itemLengths[item] = (itemLengths[item] ?? 0) + slots.length(id);
    lastPositions[item] = Math.max(lastPositions[item] ?? 0, slots.position(id));
    if (!seen[item]) items++;
    seen[item] = 1;
  }
  const theirs = Int32Array.from(windows.filter((id) => itemOf[slots.windowOf(id)]));
  return {
    ids: ids.subarray(0, count),
    windows: theirs,
    itemOf,
    lengths,
    length,
    itemLengths,
    items,
    lastPositions,
  };
}

const KEPT_SCOPES = 8;

/** The scopes that were last asked for, of one state of the slots. */
export class KeptScopes {
  readonly #scopes = new Map<string, Scope>();

  get(key: string, find: () => Scope): Scope {
    const scope = this.#scopes.get(key) ?? find();
    this.#scopes.delete(key);
    this.#scopes.set(key, scope);
    const [oldest = ""] = this.#scopes.keys();
    if (this.#scopes.size > KEPT_SCOPES) this.#scopes.delete(oldest);
    return scope;
  }
}
