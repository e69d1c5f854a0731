export interface LookupHit {
  ref: string;
  title: string;
  /** The first line of what was found. */
  line: string;
  /** From 0 to 1, on a hit that was found by meaning. */
  similarity?: number;
  weak?: true;
}

export interface Lookup {
  tool: "search" | "search_folders" | "read" | "links";
  /** The words searched, or the ref opened. */
  query: string;
  count: number;
  hits: LookupHit[];
}

/** In tokens, over every call to the model that a reply took. */
export interface Usage {
  input: number;
  output: number;
}

export type NoticeCode = "searched-first" | "brain-withheld" | "search-warning" | "cut-short";

export type ReplyEvent =
  | { type: "text"; delta: string }
  | { type: "lookup"; lookup: Lookup }
  /** `ref` is what a person confirms: the new memory, or the proposal to remove something. */
  | { type: "saved"; ref: string; text: string; kind: "save" | "remove" }
  | { type: "notice"; code: NoticeCode; message: string }
  | { type: "done"; text: string; citations: string[]; usage: Usage };

export interface Turn {
  role: "user" | "assistant";
  text: string;
}
