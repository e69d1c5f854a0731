import type {
  Candidates,
  FoundPassage,
  PassageFilter,
  PassageQuery,
  PassageReader,
} from "../../passage-index.js";
import { parseIds } from "../../scoring/id-list.js";
import { filterKey, findScope, type Scope } from "../../scoring/scope.js";
import { backlogIn, newestOpenings } from "../../scoring/shortlist.js";
import { SLOT_WORDS, Slots } from "../../scoring/slots.js";
import type { Connection } from "../connection.js";
import { gatherCandidates } from "./candidates.js";
import { bareSketches, fewPassagesOf } from "./few-passages.js";
import { Mirror } from "./mirror.js";
import { Postings } from "./postings.js";
import { type PassageState, readState } from "./schema.js";
import { readCentre, restore, sketchWords } from "./vector-codes.js";
import { type Sketches, VectorScan } from "./vector-search.js";

export class SqlitePassageReader implements PassageReader {
  readonly #connection: Connection;
  readonly #slots = new Mirror("slots");
  readonly #sketches = new Mirror("sketches");
  readonly #postings: Postings;
  #lastScope: { key: string; scope: Scope } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#postings = new Postings(connection);
  }

  async counts() {
    return this.#inSnapshot((state) => {
      const count = (table: string) =>
        this.#connection.value<number>(`SELECT count(*) FROM ${table}`) ?? 0;
      const pending = count("backlog WHERE isWindow = 0");
      return {
        passages: count("passages") - count("passages WHERE item = 0"),
        pending,
        pendingWindows: count("backlog WHERE isWindow = 1"),
        rebuilding: state.rebuilding === 1 && pending > 0,
      };
    });
  }

  async model() {
    const { model, width } = readState(this.#connection);
    return model === null ? undefined : { id: model, width };
  }

  async hasBacklog() {
    return this.#connection.value("SELECT 1 FROM backlog LIMIT 1") !== undefined;
  }

  async admitsAny(filter: PassageFilter) {
    return this.#inSnapshot(
      (state) => this.#scope(state, this.#currentSlots(state), filter).ids.length > 0,
    );
  }

  async survey(filter: PassageFilter | undefined, limit: number) {
    return this.#inSnapshot((state) => {
      const slots = this.#currentSlots(state);
      const scope = filter && this.#scope(state, slots, filter);
      const backlog = parseIds(this.#connection.value("SELECT group_concat(id) FROM backlog"));
      return backlogIn(slots, scope, backlog, limit);
    });
  }

  async newest(filter: PassageFilter, limit: number) {
    return this.#inSnapshot((state) => {
      const slots = this.#currentSlots(state);
      const { ids } = this.#scope(state, slots, filter);
      return newestOpenings(slots, ids, limit).map((id) => this.#read(id));
    });
  }

  async vectorsOf(items: number[]) {
    const rows = this.#connection.all<{ item: number; data: Uint8Array }>(
      `SELECT item, data FROM json_each(?) AS wanted
       CROSS JOIN passages ON item = wanted.value AND position = 0
       CROSS JOIN vectors USING (content)`,
      JSON.stringify(items),
    );
    return new Map(rows.map(({ item, data }) => [item, restore(data)]));
  }

  async search<Choice extends { id: number }>(
    query: PassageQuery,
    choose: (found: Candidates) => Choice[],
  ) {
    return this.#inSnapshot((state) => {
      const source = this.#few(state, query) ?? this.#all(state, query);
      const found = gatherCandidates({ connection: this.#connection, ...source }, query);
      return choose(found).map((choice) => ({ ...choice, ...this.#read(choice.id) }));
    });
  }

  /** `read` is synchronous, so no other call in this process can share its transaction. */
  #inSnapshot<T>(read: (state: PassageState) => T): T {
    this.#connection.exec("SAVEPOINT snapshot");
    try {
      return read(readState(this.#connection));
    } finally {
      this.#connection.exec("RELEASE snapshot");
    }
  }

  #all(state: PassageState, query: PassageQuery) {
    const slots = this.#currentSlots(state);
    const usesOf = (term: string) => this.#postings.usesOf(term, state);
    const scope = this.#scope(state, slots, query.filter);
    const scan = this.#scan(state, slots, query, (width) => {
      this.#sketches.catchUp(this.#connection, state, sketchWords(width));
      return { ints: this.#sketches.ints, stride: sketchWords(width) };
    });
    return { slots, scope, scan, usesOf };
  }

  #few(state: PassageState, query: PassageQuery) {
    const { filter } = query;
    if (this.#slots.loaded || filter.inForceIn.length > 0) return undefined;
    const items = this.#givenItems(filter);
    const few = fewPassagesOf(this.#connection, items);
    if (!few) return undefined;
    const scope = findScope(few.slots, filter, items, this.#lastItem(), few.ids);
    const scan = this.#scan(state, few.slots, query, () => bareSketches(this.#connection, few));
    return { slots: few.slots, scope, scan, usesOf: few.usesOf };
  }

  #givenItems({ items }: PassageFilter): Int32Array {
    if (!items) return new Int32Array(0);
    const { sql, parameters } = items.compile();
    return parseIds(this.#connection.value(`SELECT group_concat(id) FROM (${sql})`, ...parameters));
  }

  #lastItem(): number {
    return this.#connection.value<number | null>("SELECT max(id) FROM items") ?? 0;
  }

  #currentSlots(state: PassageState): Slots {
    this.#slots.catchUp(this.#connection, state, SLOT_WORDS);
    return new Slots(this.#slots);
  }

  #scope(state: PassageState, slots: Slots, filter: PassageFilter): Scope {
    const key = `${state.epoch} ${state.sequence} ${filterKey(filter)}`;
    if (this.#lastScope?.key !== key) {
      const scope = findScope(slots, filter, this.#givenItems(filter), this.#lastItem());
      this.#lastScope = { key, scope };
    }
    return this.#lastScope.scope;
  }

  #scan(
    state: PassageState,
    slots: Slots,
    { meaning }: PassageQuery,
    sketches: (width: number) => Sketches,
  ) {
    if (meaning?.model !== state.model || meaning.vector.length !== state.width) return undefined;
    const vectors = { query: meaning.vector, centre: readCentre(state.centre, state.width) };
    return new VectorScan(this.#connection, slots, sketches(state.width), vectors);
  }

  #read(id: number): FoundPassage {
    const [row] = this.#connection.all<FoundPassage>(
      `SELECT passages.id, ref, data, text, passages.at, message, speaker, firstLine, lastLine
       FROM passages JOIN items ON items.id = item WHERE passages.id = ?`,
      id,
    );
    if (!row) throw new Error("The index has lost a passage.");
    return row;
  }
}
