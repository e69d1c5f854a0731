import type { Compilable, Expression } from "kysely";
import type { Boundary } from "../text/dates/time-zone.js";
import type { MessageTraits } from "../text/message-traits.js";

export interface PassageTerms {
  /** The key of each term, with repeats and with spaces between. */
  keys: string;
  /** In content words. */
  length: number;
}

export interface NewPassage {
  text: string;
  at: number;
  /** What goes before the text when it is embedded, such as its title or speaker. */
  lead: string;
  /** How many characters of the lead and the text its own vector covers. Windows cover the rest. */
  reach: number;
  /** Everything that it can be found by. */
  searchable: string;
  /** Those of `searchable`, if another thread has spared the writer that work. */
  terms?: PassageTerms;
  message?: { id: string; speaker: string } & MessageTraits;
  lines?: [first: number, last: number];
}

export interface PassageOwner {
  id: number;
  path: string;
  brain: string;
  inForce: boolean;
  /** It is a file of an indexed folder. */
  isFile?: boolean;
}

/** A passage passes if either `inForceIn` or `items` admits it, and it is within the times. */
export interface PassageFilter {
  /** Brains whose items in force all pass. */
  inForceIn: string[];
  /** A query for the ids of further items. */
  items?: (Compilable<{ id: number }> & Expression<{ id: number }>) | undefined;
  since?: Boundary | undefined;
  before?: Boundary | undefined;
  /** Like `before`, for messages alone. */
  messagesBefore?: Boundary | undefined;
}

export interface VectorModel {
  id: string;
  width: number;
}

export interface PassageQuery {
  filter: PassageFilter;
  /** For each word, the terms that count as it. */
  words: string[][];
  /** Ignored unless the stored vectors are that model's. */
  meaning?: { model: string; vector: Float32Array } | undefined;
  /** The best passages within these times are candidates too. */
  periods: { start: number; end: number }[];
  /** How many candidates each kind of match gives. */
  depth: number;
  /** How many messages on each side of the best ones are candidates too. */
  surroundings: number;
}

/** Statistics count only the passages that pass the filter. */
export interface Candidate extends MessageTraits {
  id: number;
  item: number;
  position: number;
  at: number;
  /** In content words. */
  length: number;
  /** Only a message has one. */
  speaker: string | undefined;
  /** Only a passage of an indexed file has one. `path` is within `folder`. */
  file: { folder: string; path: string; lead: string } | undefined;
  bm25: number;
  /** Bit `n` is set if it holds word `n` of the query, for the first 32 words. */
  held: number;
  /** The share of the query's words that it holds, weighted by their rarity. */
  coverage: number;
  /** The BM25 of its whole item, such as its conversation, among items. */
  itemBm25: number;
  /** Of its start or of a window, whichever is closer. Undefined if it or the query has no vector. */
  cosine: number | undefined;
  /** Where in its text the stretch with that cosine begins. */
  closestAt: number;
  /** Whether it is among the closest by vector. */
  near: boolean;
}

export interface Candidates {
  /** Newest first, in an order that depends on the files alone. */
  candidates: Candidate[];
  /** Of the passages that pass the filter, estimated from a sample when they are many. */
  medianCosine: number;
  /** How many passages pass the filter, and how many of them hold each word of the query. */
  passages: number;
  holders: number[];
  /** The same of their items. */
  items: number;
  itemHolders: number[];
}

export interface FoundPassage {
  id: number;
  /** Of its item. */
  ref: string;
  /** Its item: one object for all of its passages that were found together. */
  owner: { ref: string; data: string };
  text: string;
  /** Among other things, it has the marks of the passage's place. */
  lead: string;
  at: number;
  message: string | null;
  speaker: string | null;
  firstLine: number | null;
  lastLine: number | null;
}

export interface Unembedded extends Pick<NewPassage, "lead" | "text" | "reach"> {
  item: number;
  /** For each vector that is wanted, the hash that it is kept under, and where its window starts. */
  parts: [content: string, start: number | null][];
}

export interface PassageWriter {
  /** Touches only the passages that differ. Returns whether any text was deleted. */
  replace(owner: PassageOwner, passages: NewPassage[]): Promise<boolean>;
  /** Adds passages after the `count` that the item has. */
  append(owner: PassageOwner, count: number, passages: NewPassage[]): Promise<void>;
  remove(items: number[]): Promise<void>;
  /** Drops every vector, unless they are this model's. */
  useModel(model: VectorModel): Promise<void>;
  /**
   * Reserves the newest passages that have no vector, and after them windows, so that other processes
   * pass over them for a while. `among` limits the choice, and then overrides the reservations of others.
   */
  claim(limit: number, among?: number[]): Promise<Unembedded[]>;
  /** Returns how many passages and windows gained a vector, or undefined if the model is no longer in use. */
  storeVectors(model: VectorModel, vectors: Map<string, Float32Array>): Promise<number | undefined>;
  /** Drops the cached vectors that no passage uses. */
  pruneVectors(): Promise<void>;
}

/** How many passages and windows have no vector, and the newest of each. */
export interface Backlog {
  pending: number;
  newest: number[];
  pendingWindows: number;
  newestWindows: number[];
}

/** Each call reads one snapshot. */
export interface PassageReader {
  counts(): Promise<{
    passages: number;
    pending: number;
    pendingWindows: number;
    rebuilding: boolean;
  }>;
  model(): Promise<VectorModel | undefined>;
  /** Whether any passage or window has no vector. */
  hasBacklog(): Promise<boolean>;
  admitsAny(filter: PassageFilter): Promise<boolean>;
  survey(filter: PassageFilter | undefined, limit: number): Promise<Backlog>;
  /** Messages, and the first passage of every other item, newest first. */
  newest(filter: PassageFilter, limit: number): Promise<FoundPassage[]>;
  /** By item id, the vector of each item's first passage, where it has one. */
  vectorsOf(items: number[]): Promise<Map<number, Float32Array>>;
  /** Finds candidates, lets `choose` rank them, and reads the ones that it returns. */
  search<Choice extends { id: number }>(
    query: PassageQuery,
    choose: (found: Candidates) => Choice[],
  ): Promise<(Choice & FoundPassage)[]>;
}
