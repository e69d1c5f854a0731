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

/** A record or a source. Times are ISO 8601 in UTC. */
export interface Item {
  ref: string;
  type: ItemType;
  brain: string;
  /** The team server that it came from. */
  remote?: string;
  title: string;
  text: string;
  status: Status;
  /** `person:NAME` or `agent:NAME`. */
  author: string;
  evidence: Evidence[];
  /** Set on a record that an agent wrote without citing anything. */
  noEvidence?: true;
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

  /** What sort of memory, fact, action or proposal it is. */
  kind?: string;
  scope?: (typeof scopes)[number];
  subject?: string;
  confidence?: number;
  pinned?: boolean;
  observed?: string;
  entities?: Entity[];
  relationships?: Relationship[];
  project?: string;
  occurred?: string;
  supersedes?: string;
  supersededBy?: string;
  /** When what supersedes it began to hold, or will. */
  until?: string;
  /** Set on a replacement until its date comes. It is not in force before then. */
  startsAt?: string;
  fault?: Fault;
  dispute?: Dispute;
  /** For a person who can confirm, promote or publish it: what to give back in `seen`. */
  version?: string;

  provider?: string;
  account?: string;
  /** What an action, task or proposal is about. */
  target?: string;
  payload?: unknown;
  /** The task that approving an action made, and the action that a task came from. */
  task?: string;
  action?: string;

  /** In an agent's store, the brain that the agent was opened on. It is read there alone. */
  forBrain?: string;
  /** The run that a lesson, or a memory in an agent's store, came from. */
  run?: string;
  /** Set on a run that read web pages or fetched files, and on what was saved from it. */
  outside?: true;
  /** How many times a lesson has been learned. */
  strength?: number;
  steps?: Step[];
  /** The client's id for the chat that a run is. */
  chat?: string;

  messageCount?: number;
  /** The application that a conversation in the chat history came from. */
  app?: string;
  /** The indexed folder that a file is in. Its title is its path there. */
  folder?: string;
  /** Set on a published article whose file has been edited since. */
  hasDraft?: true;
}

export type StoredItem = Omit<Item, "evidence" | "noEvidence"> & {
  evidence: Citation[];
  /** Set on a run whose agent has been asked to save what it found. */
  nudged?: true;
};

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

export interface ParsedItem {
  item: StoredItem;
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
