import { sql } from "kysely";
import type { PassageFilter } from "../../passage-index.js";
import { parseIds } from "../../scoring/id-list.js";
import { filterKey, findScope, type Scope } from "../../scoring/scope.js";
import { SLOT_WORDS, Slots } from "../../scoring/slots.js";
import type { Database } from "../../tables.js";
import { oneRow } from "./statements.js";

const KEPT_SCOPES = 8;

interface Changes {
  epoch: string;
  sequence: number;
  model: string | null;
  width: number;
  /** The sequence that the changes follow, or -1 if they are every passage. */
  since: number;
  slots: Uint8Array | null;
  vectors: string | null;
  freed: string | null;
  given: string | null;
  lastItem: number;
}

/** What filtering and scoring need of every passage. It never changes, so searches can share it. */
export class Mirror {
  readonly epoch: string;
  readonly sequence: number;
  readonly model: string | null;
  readonly width: number;
  readonly slots: Slots;
  /** By passage id: the id of its vector, or 0. */
  readonly vectors: Int32Array;
  /** By passage id: a sequence after which it has not changed. */
  readonly stamps: Float64Array;
  readonly #ints: Int32Array;
  readonly #scopes = new Map<string, Scope>();

  constructor(changes: Changes, base: Mirror | undefined) {
    this.epoch = changes.epoch;
    this.sequence = changes.sequence;
    this.model = changes.model;
    this.width = changes.width;
    const rows = new Int32Array(new Uint8Array(changes.slots ?? []).buffer);
    let size = base?.slots.size ?? 1;
    for (let at = 0; at < rows.length; at += SLOT_WORDS) size = Math.max(size, (rows[at] ?? 0) + 1);
    this.#ints = new Int32Array(size * SLOT_WORDS);
    this.vectors = new Int32Array(size);
    this.stamps = new Float64Array(size);
    if (base) {
      this.#ints.set(base.#ints);
      this.vectors.set(base.vectors);
      this.stamps.set(base.stamps);
    } else this.stamps.fill(this.sequence);

    for (const id of parseIds(changes.freed)) {
      if (id < size) this.#set(id, new Int32Array(SLOT_WORDS), 0);
    }
    for (const [row, vector] of parseIds(changes.vectors).entries()) {
      const slot = rows.subarray(row * SLOT_WORDS, (row + 1) * SLOT_WORDS);
      this.#set(slot[0] ?? 0, slot, vector);
    }
    this.slots = new Slots({ size, ints: this.#ints });
  }

  scope(filter: PassageFilter, { given, lastItem }: Changes): Scope {
    const key = `${filterKey(filter)} ${given}`;
    const scope = this.#scopes.get(key) ?? findScope(this.slots, filter, parseIds(given), lastItem);
    if (this.#scopes.size > KEPT_SCOPES) this.#scopes.clear();
    this.#scopes.set(key, scope);
    return scope;
  }

  #set(id: number, slot: Int32Array, vector: number): void {
    this.#ints.set(slot, id * SLOT_WORDS);
    this.vectors[id] = vector;
    this.stamps[id] = this.sequence;
  }
}

/** One statement, so one snapshot. */
function readChanges(db: Database, base: Mirror | undefined, filter: PassageFilter | undefined) {
  const given = filter?.items
    ? sql`(SELECT string_agg(id::text, ',') FROM (${filter.items}) AS given)`
    : sql`NULL`;
  const sequence = base?.sequence ?? -1;
  // A restore or a failover can take the sequence back, so either one begins a new epoch.
  // The two branches let the planner see the sequence, and only one of them runs.
  return oneRow<Changes>(
    db,
    sql`WITH state AS (
          SELECT *, CASE WHEN epoch = ${base?.epoch ?? ""} AND sequence >= ${sequence}
            THEN ${sequence}::float8 ELSE -1 END AS since
          FROM (SELECT sequence::float8, model, width,
                  concat_ws(' ', epoch, tableoid, extract(epoch FROM pg_postmaster_start_time())) AS epoch
                FROM passage_state LIMIT 1) AS stored)
        SELECT state.*, changed.*, ${given} AS given,
          (SELECT coalesce(max(id), 0)::integer FROM items) AS "lastItem",
          (SELECT string_agg(id::text, ',') FROM free_passage_ids
           WHERE since >= 0 AND sequence > ${sequence}) AS freed
        FROM state, (
          SELECT string_agg(slot, '') AS slots, string_agg(coalesce(vector, 0)::text, ',') AS vectors
          FROM (SELECT slot, vector FROM passages
                WHERE (SELECT since FROM state) >= 0 AND sequence > ${sequence}
                  AND sequence <= (SELECT sequence::bigint FROM state)
                UNION ALL
                SELECT slot, vector FROM passages WHERE (SELECT since FROM state) < 0) AS either
        ) AS changed`,
  );
}

export interface View {
  mirror: Mirror;
  scope: Scope;
}

/** Keeps a process's latest mirror. */
export class Mirrors {
  #latest: Mirror | undefined;
  #loading: Promise<unknown> | undefined;

  /** Call it before the snapshot begins, so that the snapshot is never the older of the two. */
  async base(db: Database): Promise<Mirror | undefined> {
    if (!this.#latest) {
      // Calls that arrive together share the one full read.
      this.#loading ??= this.current(db, undefined).finally(() => {
        this.#loading = undefined;
      });
      await this.#loading;
    }
    return this.#latest;
  }

  async current(db: Database, base: Mirror | undefined): Promise<Mirror> {
    return this.#apply(await readChanges(db, base, undefined), base);
  }

  async view(db: Database, base: Mirror | undefined, filter: PassageFilter): Promise<View> {
    const changes = await readChanges(db, base, filter);
    const mirror = this.#apply(changes, base);
    return { mirror, scope: mirror.scope(filter, changes) };
  }

  #apply(changes: Changes, base: Mirror | undefined): Mirror {
    const { epoch, sequence, since } = changes;
    const known = [this.#latest, base].find(
      (one) => one?.epoch === epoch && one.sequence === sequence,
    );
    if (known) return known;
    const mirror = new Mirror(changes, since < 0 ? undefined : base);
    if (since < 0 || sequence > (this.#latest?.sequence ?? -1)) this.#latest = mirror;
    return mirror;
  }
}
