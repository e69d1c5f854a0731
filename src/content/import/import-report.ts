import type { Skipped } from "./importer.js";

/** A file that may or may not be a newer version of a note. */
export interface SimilarFile {
  path: string;
  /** The note or article, and who wrote or imported it. */
  ref: string;
  title: string;
  author: string;
  /** Its brain, then its folders. */
  place: string;
  /** Whether the note has words that came from no import. */
  edited: boolean;
  /** `waiting` if it was not imported, for want of an answer. */
  outcome: "replaced" | "kept-both" | "waiting";
}

/** A line in which a value was redacted because it only looks like a secret. */
export interface Guess {
  path: string;
  /** In the file as converted to markdown, from 1. A memory has none. */
  line?: number;
  /** The line as it was stored. */
  text: string;
}

export interface ImportReport {
  /** Notes that are new or were updated. */
  imported: number;
  updated: number;
  unchanged: number;
  /** Files that were stored beside the notes. */
  attachments: number;
  /** Secrets that were kept out of the imported notes. */
  redacted: number;
  skipped: Skipped[];
  warnings: string[];
  /** Empty for chats, which go to the chat history. */
  brain: string;
  /** Set if it was stopped part of the way. What it had read is stored. */
  stopped?: true;
  /** Left out if there are none. */
  similar?: SimilarFile[];
  guesses?: Guess[];
}

export function emptyReport(brain: string): ImportReport {
  const counts = { imported: 0, updated: 0, unchanged: 0, attachments: 0, redacted: 0 };
  return { ...counts, skipped: [], warnings: [], brain };
}
