import { parseIds, rising } from "../../scoring/id-list.js";
import { type KeptList, KeptLists } from "../../scoring/kept-lists.js";
import { termKey } from "../../scoring/term-key.js";
import type { Connection } from "../connection.js";
import { BLOCK_ROWS } from "./mirror.js";
import type { PassageState } from "./schema.js";

/** With more changed blocks than this, a list is read anew. */
const MOST_PATCHED_BLOCKS = 8;
/** A shorter list is as quickly read again. */
const SHORTEST_PATCHED = 200;

/** Where terms are used. */
export class Postings {
  readonly #connection: Connection;
  readonly #kept = new KeptLists<number>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** A passage's id for each use of the term, in rising order. Call it inside a snapshot. */
  usesOf(term: string, { epoch, sequence }: PassageState): Int32Array {
    const key = termKey(term);
    const kept = this.#kept.get(key);
    let uses: Int32Array | undefined;
    if (kept?.epoch === epoch && kept.sequence === sequence) uses = kept.uses;
    else if (kept?.epoch === epoch && kept.uses.length >= SHORTEST_PATCHED)
      uses = this.#patch(key, kept);
    uses ??= this.#read(key);
    this.#kept.keep(key, { uses, epoch, sequence });
    return uses;
  }

  #read(key: string): Int32Array {
    const sql = "SELECT group_concat(doc) FROM postings WHERE term = ?";
    // A copy, as the parser's array has room to spare.
    return rising(parseIds(this.#connection.value(sql, key)).slice());
  }

  /** Adding or deleting a passage changes its block of slots, so only those blocks can differ. */
  #patch(key: string, { uses, sequence }: KeptList<number>): Int32Array | undefined {
    const changed = this.#connection
      .all<{ id: number }>(
        `SELECT id FROM slots WHERE sequence > ? ORDER BY +id LIMIT ${MOST_PATCHED_BLOCKS + 1}`,
        sequence,
      )
      .map(({ id }) => id);
    if (changed.length > MOST_PATCHED_BLOCKS) return undefined;
    const fresh = changed.flatMap((block) => this.#usesInBlock(key, block));
    const patched = new Int32Array(uses.length + fresh.length);
    let count = 0;
    for (let at = 0; at < uses.length; at++) {
      const id = uses[at] ?? 0;
      if (!changed.includes(Math.floor(id / BLOCK_ROWS))) patched[count++] = id;
    }
    patched.set(fresh, count);
    return rising(patched.subarray(0, count + fresh.length));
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
}
