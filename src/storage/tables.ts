import type { Generated, Kysely } from "kysely";

// Everything here is derived from the documents. Times are epoch milliseconds, flags are 0 or 1.

/** Every file that the index has read. */
interface DocumentRow {
  path: string;
  folder: string;
  stamp: string;
  digest: string;
  /** Why the file could not be read cleanly. */
  problem: string | null;
}

interface BrainRow {
  name: string;
  /** The handle of a personal brain's owner, from its folder's name and never from its file. */
  owner: string | null;
  description: string;
  recall: "always" | "normal" | "never";
  /** A JSON list of agent names. */
  trusted: string;
  /** Its writers and reviewers, as JSON. */
  rights: string;
}

/** A record or a source: the columns that queries need, and the whole of it in `data`. */
export interface ItemRow {
  id: Generated<number>;
  path: string;
  ref: string;
  /** The ref that the file declares. When two files declare one, only one of them keeps it. */
  claim: string;
  clash: number;
  type: string;
  brain: string;
  status: string;
  inForce: number;
  author: string;
  title: string;
  category: string;
  kind: string | null;
  scope: string | null;
  subject: string | null;
  project: string | null;
  confidence: number | null;
  pinned: number;
  at: number;
  created: number;
  /** The span in which it was in force. `validFrom` is null if it never was. */
  validFrom: number | null;
  validUntil: number | null;
  expires: number | null;
  /** Fingerprints that recognise a repeat: of the text, and of the title with the text. */
  gist: string;
  titledGist: string;
  /** The fingerprint that evidence citing this item holds. */
  fingerprint: string;
  data: string;
}

/** Folded values that an item can be looked up by. */
interface LabelRow {
  item: number;
  kind:
    | "tag"
    | "metadata"
    | "entity"
    | "name"
    | "origin"
    | "block"
    | "alias"
    | "brain"
    | "confirmed"
    | "appendable";
  value: string;
}

/** A pointer from an item to a ref or, for a wikilink, to a `name` label. */
interface LinkRow {
  item: number;
  kind: "link" | "wikilink" | "evidence" | "supersedes" | "target" | "subject";
  target: string;
  fingerprint: string | null;
}

/** A memory, fact or lesson, and how current its relations are. */
interface StatementRow {
  item: number;
  ref: string;
  stated: number;
  /** A digest of all that its relations depend on. */
  basis: string;
  /** 2 if it is new or changed, 1 if an earlier neighbour is, and 0 once it is related. */
  pending: number;
  /** The model whose vector it was related by. Empty for words alone. */
  model: string;
  /** The chance that it is chatter, by that vector. Null unless the model is the default one. */
  chatter: number | null;
}

/** One of the nearest earlier statements of another, by their refs. */
export interface RelationRow {
  newer: string;
  older: string;
  /** Null for a neighbour on another point, which only gives the others their context. */
  relation: "repeats" | "replaces" | "near" | null;
  /** That the two are on one point, from 0 to 1. */
  chance: number;
  /** Set on a repeat that is certain enough for one of the two to stand for both. */
  sure: number;
}

/** A folder that a brain indexes where it is. */
interface FolderRow {
  id: string;
  brain: string;
  /** Absolute. */
  path: string;
  auto: number;
  /** Set until every file has been read once. */
  unread: number;
  /** Its device and inode when it was last read. */
  identity: string;
  /** Who is indexing it, and until when the others leave it to them. */
  holder: string;
  heldUntil: number;
}

/** Every file of such a folder that has been looked into. */
interface FileRow {
  folder: string;
  name: string;
  stamp: string;
  digest: string;
  /** Why it has no passages, and whether that is a fault. */
  skipped: string | null;
  failed: number;
  passages: number;
}

interface MetaRow {
  key: string;
  value: string;
}

export interface Tables {
  documents: DocumentRow;
  brains: BrainRow;
  items: ItemRow;
  labels: LabelRow;
  links: LinkRow;
  statements: StatementRow;
  relations: RelationRow;
  folders: FolderRow;
  files: FileRow;
  meta: MetaRow;
}

export type Database = Kysely<Tables>;
