import type { ownFields, storeFields, Values } from "./own-fields.js";

export const recordTypes = ["memory", "fact", "action", "task", "proposal"] as const;
export const brainTypes = [...recordTypes, "note", "article", "conversation", "file"] as const;
/** Lessons and runs are only in agents' own stores. */
export const itemTypes = [...brainTypes, "lesson", "run"] as const;
export const memoryKinds = ["observation", "preference", "summary", "digest"] as const;
export const factKinds = ["fact", "statement", "question", "decision", "promise"] as const;
export const scopes = ["personal", "work"] as const;
export const statuses = [
  "proposed",
  "confirmed",
  "accepted",
  "approved",
  "applied",
  "undone",
  "rejected",
  "stale",
  "superseded",
  "reversed",
  "open",
  "done",
  "dismissed",
  "draft",
  "published",
  "active",
  "retired",
  "running",
  "finished",
  "unsettled",
] as const;

export type RecordType = (typeof recordTypes)[number];
export type BrainType = (typeof brainTypes)[number];
export type ItemType = (typeof itemTypes)[number];
export type Status = (typeof statuses)[number];
export type EvidenceState = "verified" | "changed" | "missing" | "external";

export interface Evidence {
  ref: string;
  state: EvidenceState;
  quote?: string;
}

/** Evidence as a file holds it. Its state is worked out on every read. */
export interface Citation {
  ref: string;
  quote?: string;
  /** Of the cited text. External evidence has none. */
  fingerprint?: string;
  /** For a whole file, the fingerprint of its lines that bear on the record. */
  bearing?: string;
  /** Of a document's bytes with this ref and quote. While it holds, the document is not read again. */
  seal?: string;
  /** For a `file:` ref, the project folder that its path is relative to. */
  root?: string;
  /** The fingerprint of the changed source, or "missing", when a person last kept the record. */
  reviewed?: string;
}

export interface Decision {
  status: Status;
  by: string;
  at: string;
  reason?: string;
}

export interface Entity {
  name: string;
  type?: string;
  description?: string;
  aliases?: string[];
}

export interface Relationship {
  source: string;
  target: string;
  type: string;
  description?: string;
  weight?: number;
}

export interface Message {
  id: string;
  speaker: string;
  at: string;
  text: string;
  /** On a compaction summary in the chat history, the refs of the messages behind it. */
  summarizes?: string[];
}

/** One thing that an agent did in a run. */
export interface Step {
  number: number;
  at: string;
  tool?: string;
  summary: string;
  failed: boolean;
  error?: string;
  /** Refs of what it saved. */
  saved: string[];
}

/** How far a chat's transcript has been read for what its person states. */
export interface Reading {
  transcript: string;
  bytes: number;
  prompts: number;
}

/** What is wrong with the file of an `unsettled` item. */
export interface Fault {
  cause: "empty" | "damaged" | "conflict" | "copy";
  /** What it would say once mended: for a conflict ours, theirs and, if their texts differ, both. */
  readings: { status: Status; title: string; text: string }[];
  /** The path of the file in its brain that has the same id. */
  original?: string;
}

/** Another file contradicts the item's own, which has it in force. It reads as proposed meanwhile. */
export interface Dispute {
  path: string;
  /** What a copy of its file decided otherwise. */
  decision?: Decision;
}

/** What every record and source has. Times are ISO 8601 in UTC. */
interface Common {
  ref: string;
  brain: string;
  /** The team server that it came from. */
  remote?: string;
  title: string;
  text: string;
  status: Status;
  /** `person:NAME` or `agent:NAME`. */
  author: string;
  /** Its file, relative to the workspace. */
  path: string;
  /** Its folder, below that of its type. */
  category: string;
  tags: string[];
  /** Refs that it declares links to. `links()` adds wikilinks and backlinks. */
  links: string[];
  /** The time it speaks of: when observed or occurred, or else when created. */
  at: string;
  created: string;
  updated: string;
  decisions: Decision[];
  /** Its `expires` has passed. */
  expired?: true;
  fault?: Fault;
  dispute?: Dispute;
  /** For a person who can confirm, promote or publish it: what to give back in `seen`. */
  version?: string;
}

type Declared = { [Type in keyof typeof ownFields]: Values<(typeof ownFields)[Type]> };
type InStore = Values<typeof storeFields>;

/** Each type's own fields. Those of sources are worked out by their readers. */
interface Own extends Declared {
  memory: Declared["memory"] & InStore;
  lesson: Declared["lesson"] & InStore;
  run: Declared["run"] & InStore;
  note: { supersedes?: string };
  /** `hasDraft` is set on a published article whose file has been edited since. */
  article: { hasDraft?: true };
  /** In the chat history, `app` is the application that it came from. */
  conversation: { messageCount?: number; app?: string; project?: string; outside?: true };
  /** `folder` is the indexed folder that it is in. Its title is its path there. */
  file: { kind: string; folder: string };
}

type OwnKey = { [Type in ItemType]: keyof Own[Type] }[ItemType];

/** The fields of other types read as undefined, so that code for any item need not ask its type. */
type Whole<Type extends ItemType> = Common & { type: Type } & Own[Type] & {
    [Key in Exclude<OwnKey, keyof Own[Type]>]?: undefined;
  };

type Flat<T> = { [Key in keyof T as Exclude<Key, "nudged" | "reading">]: T[Key] };

interface Checked {
  evidence: Evidence[];
  /** Set on a record that an agent wrote without citing anything. */
  noEvidence?: true;
}

export type ItemOfType = { [Type in ItemType]: Flat<Whole<Type> & Checked> };

/** A record or a source. */
export type Item = ItemOfType[ItemType];

export type StoredItem<Type extends ItemType = ItemType> = {
  [Each in ItemType]: Whole<Each> & { evidence: Citation[] };
}[Type];

export type Memory = ItemOfType["memory"];
export type Fact = ItemOfType["fact"];
export type Action = ItemOfType["action"];
export type Task = ItemOfType["task"];
export type Proposal = ItemOfType["proposal"];
export type Note = ItemOfType["note"];
export type Conversation = ItemOfType["conversation"];

/** What the reader of a file format is given. `text` is decoded, with LF line ends. */
export interface ItemFile {
  path: string;
  brain: string;
  /** The path below the folder of its type, such as `work/acme/plan.md`. */
  name: string;
  text: string;
  /** Stands in for the dates that a file written by hand lacks. */
  modified: number;
}

export interface ParsedItem<Type extends ItemType = ItemType> {
  item: StoredItem<Type>;
  /** The line of the file on which `item.text` starts. */
  firstLine: number;
  messages?: Message[];
  /** Other names that a wikilink may call it by. */
  aliases?: string[];
  /** A note's other front matter, as text to be searched. */
  properties?: string;
  /** Where a note was imported from, by which the next import finds it. */
  origin?: string;
  /** For an agent's version of a note, the fingerprint of the text that it started from. */
  base?: string;
  /** When the same file will read otherwise. */
  due?: string;
  /** What is wrong with the file, if it could be read only in part. */
  problem?: string;
}
