import type { Connection } from "./connection.js";
import { parseIds } from "./id-list.js";
import { BLOCK_ROWS } from "./mirror.js";
import type { PassageState } from "./passage-schema.js";
import { termKey } from "./term-key.js";

/** A shorter list is as quickly read again. */
const SHORTEST_KEPT = 200;
/** Of all the lists together, at four bytes each. */
const MOST_KEPT_USES = 8_000_000;
/** With more changed blocks than this, a list is read anew. */
const MOST_PATCHED_BLOCKS = 8;

interface Kept {
  uses: Int32Array;
  epoch: number;
  sequence: number;
}

/** Where terms are used. Common terms take most of a search's time, so their lists stay in memory. */
export class Postings {
  readonly #connection: Connection;
  /** The least recently used comes first. */
  readonly #kept = new Map<string, Kept>();
  #keptUses = 0;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** A passage's id for each use of the term, in no order. Call it inside a snapshot. */
  usesOf(term: string, { epoch, sequence }: PassageState): Int32Array {
    const key = termKey(term);
    const kept = this.#take(key);
    let uses: Int32Array | undefined;
    if (kept?.epoch === epoch)
      uses = kept.sequence === sequence ? kept.uses : this.#patch(key, kept);
    uses ??= this.#read(key);
    if (uses.length >= SHORTEST_KEPT) this.#keep(key, { uses, epoch, sequence });
    return uses;
  }

  #read(key: string): Int32Array {
    const sql = "SELECT group_concat(doc) FROM postings WHERE term = ?";
    // A copy, as the parser's array has room to spare.
    return parseIds(this.#connection.value(sql, key)).slice();
  }

  /** Adding or deleting a passage changes its block of slots, so only those blocks can differ. */
  #patch(key: string, { uses, sequence }: Kept): Int32Array | undefined {
    const changed = this.#connection
      .all<{ id: number }>(
        `SELECT id FROM slots WHERE sequence > ? LIMIT ${MOST_PATCHED_BLOCKS + 1}`,
        sequence,
      )
      .map(({ id }) => id);
    if (changed.length > MOST_PATCHED_BLOCKS) return undefined;
    const fresh = changed.flatMap((block) => this.#usesInBlock(key, block));
    const patched = new Int32Array(uses.length + fresh.length);
    patched.set(fresh);
    let count = fresh.length;
    for (let at = 0; at < uses.length; at++) {
      const id = uses[at] ?? 0;
      if (!changed.includes(Math.floor(id / BLOCK_ROWS))) patched[count++] = id;
    }
    return patched.subarray(0, count);
  }

  #usesInBlock(key: string, block: number): number[] {
    const holders = this.#connection.all<{ id: number; terms: string }>(
      `SELECT rowid AS id, terms FROM passage_terms(?)
       WHERE rowid >= CAST(? AS INTEGER) AND rowid < CAST(? AS INTEGER)`,
      `"${key}"`,
      block * BLOCK_ROWS,
      (block + 1) * BLOCK_ROWS,
    );
    return holders.flatMap(({ id, terms }) =>
      terms.split(" ").flatMap((term) => (term === key ? id : [])),
    );
  }

  #take(key: string): Kept | undefined {
    const kept = this.#kept.get(key);
    this.#kept.delete(key);
    this.#keptUses -= kept?.uses.length ?? 0;
    return kept;
  }

  #keep(key: string, kept: Kept): void {
    this.#kept.set(key, kept);
    this.#keptUses += kept.uses.length;
    for (const oldest of this.#kept.keys()) {
      if (this.#keptUses <= MOST_KEPT_USES) return;
      this.#take(oldest);
    }
  }
}
