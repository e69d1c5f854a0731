import { type RawBuilder, sql } from "kysely";
import { EXACT_UP_TO } from "../../scoring/median-cosine.js";
import { topIds } from "../../scoring/top-ids.js";
import type { Database } from "../../tables.js";
import type { Mirror } from "./mirror.js";
import { integers, oneRow } from "./statements.js";
import { distanceTo, indexFor, vectorText } from "./vector-sql.js";

const SIEVE = 4096;

function withVectors(ids: ArrayLike<number>, vectors: Int32Array): Int32Array {
  const kept = new Int32Array(ids.length);
  let count = 0;
  for (let at = 0; at < ids.length; at++) if (vectors[ids[at] ?? 0]) kept[count++] = ids[at] ?? 0;
  return kept.subarray(0, count);
}

/** A bit for the vector of each of these passages, in the order of PostgreSQL's `get_bit`. */
function vectorBits(ids: Int32Array, vectors: Int32Array): Buffer {
  let last = 0;
  for (let at = 0; at < ids.length; at++) last = Math.max(last, vectors[ids[at] ?? 0] ?? 0);
  const bits = Buffer.alloc((last >> 3) + 1);
  for (let at = 0; at < ids.length; at++) {
    const vector = vectors[ids[at] ?? 0] ?? 0;
    bits[vector >> 3] = (bits[vector >> 3] ?? 0) | (1 << (vector & 7));
  }
  return bits;
}

/** Compares one query with stored vectors, within a snapshot. */
export class VectorSearch {
  /** By passage id, for those that have been measured. */
  readonly cosines = new Map<number, number>();
  readonly #db: Database;
  readonly #mirror: Mirror;
  readonly #query: string;

  constructor(db: Database, mirror: Mirror, query: Float32Array) {
    this.#db = db;
    this.#mirror = mirror;
    this.#query = vectorText(query);
  }

  /** The `count` closest of these passages, in no order. */
  async nearest(ids: ArrayLike<number>, count: number): Promise<number[]> {
    const { slots, vectors } = this.#mirror;
    const embedded = withVectors(ids, vectors);
    let found = embedded.length > EXACT_UP_TO ? await this.#walkIndex(embedded, count) : [];
    // A walk gives up after `hnsw.max_scan_tuples`, as when a filter admits only distant passages.
    if (found.length < count) {
      found = Array.from(embedded);
      await this.measure(found);
    }
    const scores = new Float32Array(slots.size);
    for (const id of found) scores[id] = this.cosines.get(id) ?? 0;
    return topIds(found, scores, count, slots.compare);
  }

  /** Puts the exact cosines of these passages in `cosines`. */
  async measure(ids: number[]): Promise<void> {
    const { vectors } = this.#mirror;
    const wanted = ids.filter((id) => vectors[id] && !this.cosines.has(id));
    if (wanted.length === 0) return;
    const list = integers(wanted.map((id) => vectors[id] ?? 0));
    await this.#compare(wanted, sql`WHERE id = ANY (${list})`);
  }

  /** The filter goes with the query as a bit for each vector, and the scan goes on until enough pass. */
  async #walkIndex(ids: Int32Array, count: number): Promise<number[]> {
    const { vectors, width } = this.#mirror;
    const bits = vectorBits(ids, vectors);
    const { order, extra } = indexFor(width);
    return this.#compare(
      ids,
      sql`WHERE CASE WHEN id < ${bits.length * 8} THEN get_bit(${bits}::bytea, id) ELSE 0 END <> 0
          ORDER BY ${order(this.#query)} LIMIT ${count * extra}`,
    );
  }

  /** Measures the vectors that `choice` picks, and returns those of `ids` that have one of them. */
  async #compare(ids: ArrayLike<number>, choice: RawBuilder<unknown>): Promise<number[]> {
    const { pairs } = await oneRow<{ pairs: string }>(
      this.#db,
      sql`SELECT concat('[', string_agg(concat('[', id, ',', (-distance)::real, ']'), ','), ']') AS pairs
          FROM (SELECT id, ${distanceTo(this.#query)} AS distance FROM passage_vectors ${choice}) AS chosen`,
    );
    const byVector = new Map<number, number>(JSON.parse(pairs));
    // Most of `ids` have none of them, which a small table tells sooner than the map.
    const mayHave = new Uint8Array(SIEVE);
    for (const vector of byVector.keys()) mayHave[vector % SIEVE] = 1;
    const { vectors } = this.#mirror;
    const measured: number[] = [];
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      const vector = vectors[id] ?? 0;
      const cosine = mayHave[vector % SIEVE] ? byVector.get(vector) : undefined;
      if (cosine === undefined) continue;
      if (!this.cosines.has(id)) this.cosines.set(id, cosine);
      measured.push(id);
    }
    return measured;
  }
}
