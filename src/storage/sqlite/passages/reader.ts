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
import { filterKey, findScope, KeptScopes } from "../../scoring/scope.js";
import { backlogIn, newestOpenings } from "../../scoring/shortlist.js";
import { sketchWords } from "../../scoring/sketches.js";
import { SLOT_WORDS, Slots } from "../../scoring/slots.js";
import type { Connection } from "../connection.js";
import { readCandidates } from "./candidates.js";
import { readFew } from "./few-passages.js";
import { Mirror } from "./mirror.js";
import { Postings } from "./postings.js";
import { type PassageState, readState } from "./schema.js";
import { readCentre, restore } from "./vector-codes.js";

export class SqlitePassageReader implements PassageReader {
  readonly #connection: Connection;
  readonly #slots = new Mirror("slots");
  readonly #sketches = new Mirror("sketches");
  readonly #postings: Postings;
  readonly #wide = new WideFilters();
  #scopes = { state: "", kept: new KeptScopes() };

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
    return this.#inSnapshot((state) => this.#view(state, filter).scope.ids.length > 0);
  }

  async survey(filter: PassageFilter | undefined, limit: number) {
    return this.#inSnapshot((state) => {
      const view = filter ? this.#view(state, filter) : { slots: this.#currentSlots(state) };
      const { unembedded }: Partial<FewView> = view;
      const all = () => parseIds(this.#connection.value("SELECT group_concat(id) FROM backlog"));
      return backlogIn(view, unembedded ?? all(), limit);
    });
  }

  async newest(filter: PassageFilter, limit: number) {
    return this.#inSnapshot((state) =>
      this.#read(newestOpenings(this.#view(state, filter), limit).map(({ id }) => ({ id }))),
    );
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
      const { filter, meaning } = query;
      const isComparable = meaning?.model === state.model && meaning.vector.length === state.width;
      const found = readCandidates(
        this.#connection,
        this.#view(state, filter, isComparable),
        query,
      );
      return this.#read(choose(found));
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

  #view(state: PassageState, filter: PassageFilter, isComparable = false): View | FewView {
    if (!this.#wide.has(filter)) {
      const few = readFew(this.#connection, filter, fewShare(this.#slots.loaded), isComparable);
      if (few) return few;
      this.#wide.add(filter);
    }
    const slots = this.#currentSlots(state);
    return {
      slots,
      scope: this.#scope(state, slots, filter),
      usesOf: (term) => this.#postings.usesOf(term, state),
      sketches: isComparable ? this.#currentSketches(state) : undefined,
    };
  }

  #currentSketches(state: PassageState) {
    const stride = sketchWords(state.width);
    this.#sketches.catchUp(this.#connection, state, stride, this.#slots.size);
    return { ints: this.#sketches.ints, stride, centre: readCentre(state.centre, state.width) };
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

  #scope({ epoch, sequence }: PassageState, slots: Slots, filter: PassageFilter) {
    const state = `${epoch} ${sequence}`;
    if (this.#scopes.state !== state) this.#scopes = { state, kept: new KeptScopes() };
    return this.#scopes.kept.get(filterKey(filter), () =>
      findScope(slots, filter, this.#givenItems(filter), this.#lastItem()),
    );
  }

  #read<Choice extends { id: number }>(choices: Choice[]): (Choice & FoundPassage)[] {
    const owners = new Map<number, FoundPassage["owner"]>();
    const readOwner = (item: number) =>
      this.#connection.all<FoundPassage["owner"]>(
        "SELECT ref, data FROM items WHERE id = ?",
        item,
      )[0];
    return choices.map((choice) => {
      const [row] = this.#connection.all<Omit<FoundPassage, "owner" | "ref"> & { item: number }>(
        "SELECT id, item, text, lead, at, message, speaker, firstLine, lastLine FROM passages WHERE id = ?",
        choice.id,
      );
      const owner = row && (owners.get(row.item) ?? readOwner(row.item));
      if (!row || !owner) throw new Error("The index has lost a passage.");
      const { item, ...passage } = row;
      owners.set(item, owner);
      return { ...choice, ...passage, owner, ref: owner.ref };
    });
  }
}
