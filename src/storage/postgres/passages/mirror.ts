import { sql } from "kysely";
import { sharedRounds } from "../../../shared-rounds.js";
import { parseIds } from "../../scoring/id-list.js";
import { KeptScopes } from "../../scoring/scope.js";
import { type Sketches, sketchField, sketchWords, vectorOf } from "../../scoring/sketches.js";
import { SLOT_WORDS, Slots } from "../../scoring/slots.js";
import type { Database } from "../../tables.js";
import { MOST_RECENT, RecentTerms } from "./recent-terms.js";
import { oneRow } from "./statements.js";
import { placeSketch, storedSketchBytes } from "./vector-sql.js";

const HEADROOM = 1.125;

/** A restore or a failover can take the sequence back, so either one begins a new epoch. */
export const STATE = sql`SELECT sequence::float8, model, width,
    concat_ws(' ', epoch, tableoid, extract(epoch FROM pg_postmaster_start_time())) AS epoch
  FROM passage_state LIMIT 1`;

export interface State {
  epoch: string;
  sequence: number;
  model: string | null;
  width: number;
}

interface Changes extends State {
  /** The sequence that the changes follow, or -1 if they are every passage. */
  since: number;
  /** Only with every passage. */
  centre: string | null;
  slots: Uint8Array | null;
  vectors: string | null;
  /** Of those that have a vector. */
  sketches: Buffer | null;
  freed: [id: number, sequence: number][] | null;
  born: [id: number, sequence: number, terms: string][] | null;
  lastItem: number;
}

function withRoom(ints: Int32Array, words: number, mustCopy: boolean): Int32Array {
  if (!mustCopy && words <= ints.length) return ints;
  const larger = new Int32Array(Math.max(ints.length, 2 * Math.ceil((words * HEADROOM) / 2)));
  larger.set(ints);
  return larger;
}

/**
 * What filtering and scoring need of every passage. No slot of it ever changes, so a search can wait
 * for the database and go on. A later mirror that only adds passages or vectors shares its memory.
 */
export class Mirror {
  readonly state: State;
  readonly slots: Slots;
  readonly sketches: Sketches;
  readonly lastItem: number;
  readonly scopes: KeptScopes;
  readonly recent: RecentTerms;
  readonly #ints: Int32Array;
  #unembedded: number[] | undefined;

  constructor(changes: Changes, base: Mirror | undefined) {
    const { epoch, sequence, model, width } = changes;
    this.state = { epoch, sequence, model, width };
    this.lastItem = changes.lastItem;
    this.recent = base?.recent ?? new RecentTerms(sequence);
    this.recent.add(changes.freed ?? [], changes.born ?? [], sequence);

    const all = new Int32Array(new Uint8Array(changes.slots ?? []).buffer);
    const slotAt = (row: number) => all.subarray(row * SLOT_WORDS, (row + 1) * SLOT_WORDS);
    const vectors = parseIds(changes.vectors);
    const earlier = base ? base.#ints : new Int32Array(0);
    const known = base?.slots.size ?? 1;
    let [size, isAltered] = [known, changes.freed !== null];
    for (let row = 0; row < vectors.length; row++) {
      const id = all[row * SLOT_WORDS] ?? 0;
      size = Math.max(size, id + 1);
      isAltered ||=
        id < known && slotAt(row).some((word, at) => word !== earlier[id * SLOT_WORDS + at]);
    }

    const stride = sketchWords(width);
    this.#ints = withRoom(earlier, size * SLOT_WORDS, isAltered);
    const ints = withRoom(base?.sketches.ints ?? new Int32Array(0), size * stride, isAltered);
    for (const [id] of changes.freed ?? []) {
      this.#ints.fill(0, id * SLOT_WORDS, (id + 1) * SLOT_WORDS);
      ints[id * stride + sketchField.vector] = 0;
    }
    const [sketches, bytes] = [Buffer.from(ints.buffer), storedSketchBytes(width)];
    for (let [row, read] = [0, 0]; row < vectors.length; row++) {
      const id = all[row * SLOT_WORDS] ?? 0;
      this.#ints.set(slotAt(row), id * SLOT_WORDS);
      ints[id * stride + sketchField.vector] = vectors[row] ?? 0;
      if (!vectors[row] || !changes.sketches) continue;
      placeSketch(sketches, id * stride, changes.sketches.subarray(read, read + bytes));
      read += bytes;
    }
    this.slots = new Slots({ size, ints: this.#ints });
    const centre = base?.sketches.centre ?? Float32Array.from(JSON.parse(changes.centre ?? "[]"));
    this.sketches = { ints, stride, centre };
    this.scopes = base && !isAltered && size === known ? base.scopes : new KeptScopes();
  }

  /** The passages and windows that have no vector. */
  get unembedded(): number[] {
    if (this.#unembedded) return this.#unembedded;
    const { slots, sketches } = this;
    this.#unembedded = [];
    for (let id = 1; id < slots.size; id++) {
      if (!vectorOf(sketches, id) && (slots.item(id) || slots.windowOf(id)))
        this.#unembedded.push(id);
    }
    return this.#unembedded;
  }
}

/** One statement, so one snapshot. */
function readChanges(db: Database, base: State | undefined) {
  const sequence = base?.sequence ?? -1;
  const isLater = sql`(SELECT since FROM state) >= 0 AND sequence > ${sequence}
    AND sequence <= (SELECT sequence::bigint FROM state)`;
  // The two branches let the planner see the sequence, and only one of them runs.
  return oneRow<Changes>(
    db,
    sql`WITH state AS (
          SELECT *, CASE WHEN epoch = ${base?.epoch ?? ""} AND sequence >= ${sequence}
            THEN ${sequence}::float8 ELSE -1 END AS since
          FROM (${STATE}) AS stored)
        SELECT state.*, changed.*,
          (SELECT centre::text FROM passage_state WHERE since < 0 LIMIT 1) AS centre,
          (SELECT coalesce(max(id), 0)::integer FROM items) AS "lastItem",
          (SELECT json_agg(json_build_array(id, sequence)) FROM free_passage_ids WHERE ${isLater}) AS freed,
          (SELECT json_agg(json_build_array(id, born, (SELECT terms::text FROM passage_terms WHERE id = fresh.id)))
           FROM (SELECT id, born FROM passages WHERE ${isLater} AND born > ${sequence}
                 LIMIT ${MOST_RECENT + 1}) AS fresh) AS born
        FROM state, (
          SELECT string_agg(slot, '') AS slots, string_agg(sketch, '') AS sketches,
            string_agg(CASE WHEN sketch IS NULL THEN '0' ELSE vector::text END, ',') AS vectors
          FROM (SELECT slot, vector, sketch FROM passages WHERE ${isLater}
                UNION ALL
                SELECT slot, vector, sketch FROM passages WHERE (SELECT since FROM state) < 0) AS either
        ) AS changed`,
  );
}

/** Keeps a process's latest mirror. Each is made from the one before. */
export class Mirrors {
  #latest: Mirror | undefined;
  readonly #inRound = sharedRounds<Mirror>();

  get isLoaded(): boolean {
    return this.#latest !== undefined;
  }

  /** It has every write that any server acknowledged before this call. */
  current(db: Database): Promise<Mirror> {
    return this.#inRound("", async () => {
      const base = this.#latest;
      const changes = await readChanges(db, base?.state);
      if (base && changes.since === changes.sequence) return base;
      this.#latest = new Mirror(changes, changes.since < 0 ? undefined : base);
      return this.#latest;
    });
  }
}
