import type { Evidence, ItemType, Status } from "../records/item.js";
import type { SearchMode } from "./search-input.js";

/** One passage: a record, a message, or a chunk of a longer text. */
export interface Hit {
  ref: string;
  type: ItemType | "message";
  brain: string;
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
  /** Its file, relative to the workspace or, for a hit in an indexed folder, to `folder`. */
  path: string;
  folder?: string;
  /** Of a PDF. */
  page?: number;
  lines?: [first: number, last: number];
  speaker?: string;
  /** It still waits for a person. */
  unreviewed?: true;
  pinned?: true;
  /** Saved by an agent in a run that read web pages or fetched files. */
  outside?: true;
  evidence?: Evidence[];
  /** Something that it cites has changed or gone. */
  evidenceChanged?: true;
  noEvidence?: true;
}

export interface SearchResult {
  hits: Hit[];
  /** The mode that was really used. */
  mode: SearchMode;
  warnings: string[];
}
