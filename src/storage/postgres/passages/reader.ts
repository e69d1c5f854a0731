import { sql } from "kysely";
import type {
  Candidates,
  FoundPassage,
  PassageFilter,
  PassageQuery,
  PassageReader,
} from "../../passage-index.js";
import { backlogIn, newestOpenings } from "../../scoring/shortlist.js";
import type { Database } from "../../tables.js";
import { gatherCandidates } from "./candidates.js";
import { Mirrors } from "./mirror.js";
import { Postings } from "./postings.js";
import { allRows, integers, oneRow } from "./statements.js";
import { storedModel } from "./vector-store.js";

/** For the length of one search. */
const SEARCH_SETTINGS = sql`SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true),
  set_config('hnsw.ef_search', '100', true)`;

async function readPassages<Choice extends { id: number }>(db: Database, choices: Choice[]) {
  if (choices.length === 0) return [];
  const rows = await allRows<FoundPassage>(
    db,
    sql`SELECT passages.id, ref, data, text, passages.at, message, speaker,
          first_line AS "firstLine", last_line AS "lastLine"
        FROM passages, LATERAL (SELECT ref, data FROM items WHERE items.id = item LIMIT 1) AS owner
        WHERE passages.id = ANY (${integers(choices.map(({ id }) => id))})`,
  );
  const byId = new Map(rows.map((row) => [row.id, row]));
  return choices.map((choice) => {
    const row = byId.get(choice.id);
    if (!row) throw new Error("The index has lost a passage.");
    return { ...choice, ...row };
  });
}

export class PostgresPassageReader implements PassageReader {
  readonly #db: Database;
  readonly #mirrors = new Mirrors();
  readonly #postings = new Postings();

  constructor(db: Database) {
    this.#db = db;
  }

  counts() {
    return oneRow<Awaited<ReturnType<PassageReader["counts"]>>>(
      this.#db,
      sql`SELECT (SELECT count(*)::integer FROM passages WHERE item <> 0) AS passages, backlog.*,
            (SELECT rebuilding FROM passage_state) AND pending > 0 AS rebuilding
          FROM (SELECT count(*) FILTER (WHERE item <> 0)::integer AS pending,
                  count(*) FILTER (WHERE item = 0)::integer AS "pendingWindows"
                FROM passages WHERE vector IS NULL) AS backlog`,
    );
  }

  model() {
    return storedModel(this.#db);
  }

  async hasBacklog() {
    const newest = sql`SELECT 1 FROM passages WHERE vector IS NULL ORDER BY item = 0, at DESC LIMIT 1`;
    return (await allRows(this.#db, newest)).length > 0;
  }

  async admitsAny(filter: PassageFilter) {
    const base = await this.#mirrors.base(this.#db);
    return (await this.#mirrors.view(this.#db, base, filter)).scope.ids.length > 0;
  }

  async survey(filter: PassageFilter | undefined, limit: number) {
    const base = await this.#mirrors.base(this.#db);
    const view = filter && (await this.#mirrors.view(this.#db, base, filter));
    const { slots, vectors } = view?.mirror ?? (await this.#mirrors.current(this.#db, base));
    const pending: number[] = [];
    for (let id = 1; id < slots.size; id++) {
      if (vectors[id] === 0 && (slots.item(id) || slots.windowOf(id))) pending.push(id);
    }
    return backlogIn(slots, view?.scope, pending, limit);
  }

  async newest(filter: PassageFilter, limit: number) {
    const base = await this.#mirrors.base(this.#db);
    return this.#inSnapshot(async (db) => {
      const { mirror, scope } = await this.#mirrors.view(db, base, filter);
      const openings = newestOpenings(mirror.slots, scope.ids, limit).map((id) => ({ id }));
      return readPassages(db, openings);
    });
  }

  async vectorsOf(items: number[]) {
    const rows = await allRows<{ item: number; vector: string }>(
      this.#db,
      sql`SELECT item, embedding::text AS vector
          FROM passages, LATERAL (SELECT embedding FROM passage_vectors WHERE id = vector LIMIT 1) AS own
          WHERE item = ANY (${integers(items)}) AND position = 0`,
    );
    return new Map(rows.map(({ item, vector }) => [item, Float32Array.from(JSON.parse(vector))]));
  }

  async search<Choice extends { id: number }>(
    query: PassageQuery,
    choose: (found: Candidates) => Choice[],
  ) {
    const base = await this.#mirrors.base(this.#db);
    const readPostings = this.#postings.prepare(query.words.flat());
    return this.#inSnapshot(async (db) => {
      await SEARCH_SETTINGS.execute(db);
      const view = await this.#mirrors.view(db, base, query.filter);
      const usesOf = await readPostings(db, view.mirror);
      return readPassages(db, choose(await gatherCandidates(db, view, usesOf, query)));
    });
  }

  #inSnapshot<T>(read: (db: Database) => Promise<T>): Promise<T> {
    return this.#db.transaction().setIsolationLevel("repeatable read").execute(read);
  }
}
