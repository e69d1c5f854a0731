import type { Evidence, ItemType, Status } from "../core/items/item.js";
import type { Metadata } from "../core/items/metadata.js";
import type { Place } from "../text/places.js";
import type { SearchMode } from "./search-input.js";

/** One passage: a record, a message, or a chunk of a longer text. */
export interface Hit extends Place {
  ref: string;
  type: ItemType | "message";
  brain: string;
  /** The team server that it came from. */
  remote?: string;
  title: string;
  /** The whole passage. */
  text: string;
  /** About 240 characters around the match, on one line. */
  snippet: string;
  /** Orders the hits of one search, and means nothing beyond it. */
  score: number;
  at: string;
  status: Status;
  /** From 0 to 1, on a hit that was found by meaning. */
  similarity?: number;
  /** It is only the nearest there is, and probably no answer. */
  weak?: true;
  /** Its file, relative to the workspace or, for a hit in an indexed folder, to `folder`. */
  path: string;
  folder?: string;
  lines?: [first: number, last: number];
  speaker?: string;
  /** The part of a monorepo that it was learned in. */
  package?: string;
  /** It still waits for a person. */
  unreviewed?: true;
  pinned?: true;
  metadata?: Metadata;
  /** Saved by an agent in a run that read web pages or fetched files. */
  outside?: true;
  evidence?: Evidence[];
  /** Something that it cites has changed or gone. */
  evidenceChanged?: true;
  noEvidence?: true;
  /** Later statements that may replace it, the likeliest first. */
  newer?: Pick<Hit, "ref" | "text" | "at">[];
  /** The refs of statements that say the same, and are left out for that. */
  repeats?: string[];
  /** A proposal that the caller is not given may replace it. */
  changeAwaitsReview?: true;
}

export interface FoundEntity {
  name: string;
  brain: string;
  type?: string;
  description?: string;
  /** From 0 to 1, which is an entity that the query names. */
  score: number;
  /** The refs of its newest records. */
  records: string[];
}

export interface FoundRelationship {
  source: string;
  target: string;
  type: string;
  brain: string;
  description?: string;
  weight: number;
  at: string;
  records: string[];
}

export interface FoundCommunity {
  id: string;
  brain: string;
  kind: "folder" | "discovered" | "extracted";
  title: string;
  level: number;
  /** The names of its best connected entities. */
  entities: string[];
  report: string;
  score: number;
}

export interface SearchResult {
  hits: Hit[];
  /** In `local` and `cascade` mode. */
  entities?: FoundEntity[];
  relationships?: FoundRelationship[];
  /** In `global` mode. */
  communities?: FoundCommunity[];
  /** The mode that was really used. */
  mode: SearchMode;
  warnings: string[];
}
