import { rising } from "../../scoring/id-list.js";

/** With more changed passages than this, a term's list is read anew. */
export const MOST_RECENT = 3000;

interface Change {
  id: number;
  sequence: number;
  /** As a tsvector is written. Empty for a passage that was deleted. */
  terms: string;
}

/** How often a passage uses the term with this key. */
function usesIn(terms: string, key: string): number {
  const at = terms.indexOf(`'${key}':`);
  return at < 0 ? 0 : Number.parseInt(terms.slice(at + key.length + 3, at + key.length + 9), 10);
}

/** The passages that were last added and deleted, with which a term's list is brought up to date. */
export class RecentTerms {
  /** Every change after this sequence is here. */
  since: number;
  /** Oldest first, and one for each id. */
  readonly #changes = new Map<number, Change>();

  constructor(since: number) {
    this.since = since;
  }

  add(freed: [number, number][], born: [number, number, string][], upTo: number): void {
    const added = [...freed, ...born].map(([id, sequence, terms = ""]) => ({
      id,
      sequence,
      terms,
    }));
    if (added.length > MOST_RECENT) this.since = upTo;
    for (const change of added.sort((a, b) => a.sequence - b.sequence)) {
      this.#changes.delete(change.id);
      this.#changes.set(change.id, change);
    }
    for (const { id, sequence } of this.#changes.values()) {
      if (this.#changes.size <= MOST_RECENT) return;
      this.#changes.delete(id);
      this.since = Math.max(this.since, sequence);
    }
  }

  /** A term's uses now, from those as of `sequence`. */
  patch(key: string, uses: Int32Array, sequence: number): Int32Array {
    const later = [...this.#changes.values()].filter((change) => change.sequence > sequence);
    if (later.length === 0) return uses;
    const changed = new Set(later.map(({ id }) => id));
    const lowest = Math.min(...changed);
    const fresh = later.flatMap(({ id, terms }) => Array<number>(usesIn(terms, key)).fill(id));
    const patched = new Int32Array(uses.length + fresh.length);
    let count = 0;
    for (let at = 0; at < uses.length; at++) {
      const id = uses[at] ?? 0;
      if (id < lowest || !changed.has(id)) patched[count++] = id;
    }
    patched.set(fresh, count);
    return rising(patched.subarray(0, count + fresh.length));
  }
}
