import { sql } from "kysely";
import type {
  Candidates,
  FoundPassage,
  PassageFilter,
  PassageQuery,
  PassageReader,
} from "../../passage-index.js";
import type { View } from "../../scoring/candidates.js";
import { type FewView, fewShare, WideFilters } from "../../scoring/few-passages.js";
import { parseIds } from "../../scoring/id-list.js";
import { filterKey, findScope } from "../../scoring/scope.js";
import { backlogIn, newestOpenings } from "../../scoring/shortlist.js";
import type { Database } from "../../tables.js";
import { readCandidates } from "./candidates.js";
import { isComparable, readFew } from "./few-passages.js";
import { Mirrors } from "./mirror.js";
import { Postings } from "./postings.js";
import { allRows, integers, oneRow } from "./statements.js";
import { storedModel } from "./vector-store.js";

const ATTEMPTS = 3;

/**
 * A read takes no snapshot, which would cost round trips and hold a connection. So it starts again
 * if a passage that it chose has gone, and in the end leaves that one out. A passage's id may be
 * given to another, but never an item's.
 */
async function readChosen<Choice extends { id: number }>(
  db: Database,
  choose: () => Promise<{ choices: Choice[]; itemOf: Map<number, number> }>,
): Promise<(Choice & FoundPassage)[]> {
  for (let attempt = 1; ; attempt++) {
    const { choices, itemOf } = await choose();
    if (choices.length === 0) return [];
    const rows = await allRows<
      Omit<FoundPassage, "owner" | "ref"> & {
        item: number;
        ref: string | null;
        data: string | null;
      }
    >(
      db,
      sql`SELECT found.id, item, text, lead, at, message, speaker, first_line AS "firstLine", last_line AS "lastLine", owner.*
          FROM (SELECT *, row_number() OVER (PARTITION BY item) AS place FROM passages
                WHERE id = ANY (${integers(choices.map(({ id }) => id))})) AS found
          LEFT JOIN LATERAL (SELECT ref, data FROM items WHERE items.id = item AND place = 1 LIMIT 1) AS owner ON true`,
    );
    const owners = new Map(
      rows.flatMap(({ item, ref, data }) => (ref && data ? [[item, { ref, data }]] : [])),
    );
    const byId = new Map(rows.map(({ ref, data, ...row }) => [row.id, row]));
    const read = choices.flatMap((choice) => {
      const row = byId.get(choice.id);
      if (!row) return [];
      const { item, ...passage } = row;
      const owner = owners.get(item);
      return owner && item === itemOf.get(choice.id)
        ? [{ ...choice, ...passage, owner, ref: owner.ref }]
        : [];
    });
    if (read.length === choices.length || attempt === ATTEMPTS) return read;
  }
}

const itemsOf = (passages: { id: number; item: number }[]) =>
  new Map(passages.map(({ id, item }) => [id, item]));

async function givenItems(db: Database, { items }: PassageFilter): Promise<string | null> {
  if (!items) return null;
  const query = sql`SELECT string_agg(id::text, ',') AS ids FROM (${items}) AS given`;
  return (await oneRow<{ ids: string | null }>(db, query)).ids;
}

export class PostgresPassageReader implements PassageReader {
  readonly #db: Database;
  readonly #mirrors = new Mirrors();
  readonly #postings = new Postings();
  readonly #wide = new WideFilters();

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
    return (await this.#view(filter)).scope.ids.length > 0;
  }

  async survey(filter: PassageFilter | undefined, limit: number) {
    const view = await (filter ? this.#view(filter) : this.#mirrors.current(this.#db));
    return backlogIn(view, view.unembedded, limit);
  }

  newest(filter: PassageFilter, limit: number) {
    return readChosen(this.#db, async () => {
      const view = await this.#view(filter);
      const choices = newestOpenings(view, limit);
      return { choices: choices.map(({ id }) => ({ id })), itemOf: itemsOf(choices) };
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

  search<Choice extends { id: number }>(
    query: PassageQuery,
    choose: (found: Candidates) => Choice[],
  ) {
    return readChosen(this.#db, async () => {
      const found = await readCandidates(this.#db, await this.#view(query.filter, query), query);
      return { choices: choose(found), itemOf: itemsOf(found.candidates) };
    });
  }

  async #view(
    filter: PassageFilter,
    query: Partial<PassageQuery> = {},
  ): Promise<View & Pick<FewView, "unembedded">> {
    const db = this.#db;
    if (!this.#wide.has(filter)) {
      const few = await readFew(db, filter, fewShare(this.#mirrors.isLoaded), query);
      if (few) return few;
      this.#wide.add(filter);
    }
    const coming = this.#mirrors.current(db);
    const [mirror, given, usesOf] = await Promise.all([
      coming,
      givenItems(db, filter),
      this.#postings.read(db, query.words?.flat() ?? [], coming),
    ]);
    const { slots, lastItem, state } = mirror;
    return {
      slots,
      usesOf,
      scope: mirror.scopes.get(`${filterKey(filter)} ${given}`, () =>
        findScope(slots, filter, parseIds(given), lastItem),
      ),
      sketches: isComparable(state, query.meaning) ? mirror.sketches : undefined,
      get unembedded() {
        return mirror.unembedded;
      },
    };
  }
}
