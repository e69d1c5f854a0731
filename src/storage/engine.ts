import type { PassageReader, PassageWriter } from "./passage-index.js";
import type { Database } from "./tables.js";

// Paths are relative to the workspace and use forward slashes on every system.

export interface StoredDocument {
  bytes: Uint8Array;
  /** Changes whenever the content may have. */
  stamp: string;
  modified: number;
}

/** Adds `content` to a file's end, and writes `opening` over as many of its first bytes. */
export interface Appending {
  kind: "append";
  path: string;
  opening: string;
  content: string;
}

/** `remove` and `move` take a file or a whole folder. A copy gives `modified`, to keep its time. */
export type Change =
  | { kind: "write"; path: string; content: string | Uint8Array; modified?: number }
  | Appending
  | { kind: "remove"; path: string }
  | { kind: "move"; path: string; to: string };

export interface Documents {
  /** Throws `invalid_input` for a file over `maxBytes`, without reading it. */
  read(path: string, maxBytes?: number): Promise<StoredDocument | undefined>;
  /** Its size, and at most `length` bytes from its start. */
  opening(
    path: string,
    length: number,
  ): Promise<{ bytes: Uint8Array; size: number; stamp: string } | undefined>;
  /** Undefined when nothing is at the path, so that it is free for a new file. */
  stamp(path: string): Promise<string | undefined>;
  /** Every file at or below a path. */
  list(path: string): Promise<string[]>;
  /**
   * Those of these files that exist, each spelled as it is stored. On a disk that ignores case or
   * normal form, many paths open one file, and the index must hold it under this one only.
   */
  locate(paths: string[]): Promise<string[]>;
}

export interface Transaction {
  readonly db: Database;
  readonly passages: PassageWriter;
  /** Paths of an interrupted change that was finished before this transaction began. */
  readonly recovered: string[];
  /** Stores the changes durably, all or nothing. */
  apply(changes: Change[]): Promise<void>;
  /** Asks that no trace of the deleted rows stays on disk after the commit. */
  scrub(): void;
}

/** Documents that changed without the index, as when a person edits a file. */
export interface Drift {
  paths: string[];
  /** About what was passed over, although it looks like a part of the workspace. */
  warnings?: string[];
  /** Call once the paths are indexed. */
  settle(waitMs?: number): Promise<void>;
}

/**
 * How closely to look for drift. `thorough` looks at every document, and relies on no watcher.
 * `quick` may miss a conversation that was overwritten in place. Only `whole` takes in end users' brains.
 */
export type Look = "quick" | "usual" | "thorough" | "whole";

/** The log of agents' calls, oldest first. It only grows. */
export interface CallLog {
  append(lines: string[]): Promise<void>;
  lines(): AsyncIterable<string>;
}

export interface Engine {
  /** The database that holds the workspace, without credentials. A folder has none. */
  readonly database?: string;
  readonly calls: CallLog;
  /** Sees committed data only. */
  readonly db: Database;
  readonly passages: PassageReader;
  readonly documents: Documents;
  /** False until the first write creates the workspace. */
  exists(): boolean;
  create(): Promise<void>;
  /** Runs `work` while no other writer, in any process, does. Must not be nested. */
  transact<T>(work: (transaction: Transaction) => Promise<T>, waitMs?: number): Promise<T>;
  drift(look: Look): Promise<Drift>;
  /** The documents below one folder that may have changed without the index. Call it after `drift`. */
  driftIn(folder: string): Promise<string[]>;
  /** Runs background work, unless another process is doing that of this name. */
  claim<T>(name: string, work: () => Promise<T>): Promise<T | undefined>;
  /** Calls `listener` within a second of a write by any process. Returns how to stop. */
  onChange(listener: () => void): () => void;
  /** Replaces the index with an empty one if `error` shows it to be damaged, and says so. */
  discardIfDamaged(error: unknown): boolean;
  /** What an integrity check of the index finds wrong. */
  verify(): Promise<string[]>;
  close(): Promise<void>;
}
