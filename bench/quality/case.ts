import type { ConversationInput, MemoryInput } from "../../src/index.js";

export interface Query {
  text: string;
  category?: string | undefined;
  askedAt?: string | undefined;
  /** The ids of the messages, documents or files that answer it. */
  evidence: string[];
  evidenceConversations?: string[] | undefined;
}

/** One workspace and what is asked of it. Cases with one `id` share the workspace. */
export interface Case {
  id: string;
  conversations?: ConversationInput[];
  documents?: { id: string; title: string; text: string }[];
  memories?: (MemoryInput & { id: string })[];
  /** A folder to index. Its files are known by their paths within it. */
  folder?: string;
  queries: Query[];
}

/** A hit, by the ids that its set gave it. */
export interface Answer {
  id: string;
  conversation?: string | undefined;
}

export interface Metric {
  name: string;
  /** From 0 to 1. */
  score(answers: Answer[], query: Query): number;
}

export interface BenchmarkSet {
  name: string;
  metrics: Metric[];
  read(dataFolder: string, cacheFolder: string): Case[];
}
