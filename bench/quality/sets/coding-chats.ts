import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { BenchmarkSet, Case, Query } from "../case.js";
import { ndcgAt10, recallAt10 } from "../metrics.js";

/** From the project's root, where benchmarks and tests run. */
const FOLDER = join("bench", "quality", "sets", "coding-chats");
const MINUTE = 60_000;

interface Project {
  conversations: {
    id: string;
    at: string;
    messages: { id: string; speaker: string; text: string }[];
  }[];
  questions: Query[];
}

/** A question with no evidence is one that the chats do not answer. */
export function codingChats(project: string): Case {
  const { conversations, questions }: Project = parse(
    readFileSync(join(FOLDER, `${project}.yaml`), "utf8"),
  );
  return {
    id: `coding-chats-${project}`,
    conversations: conversations.map(({ id, at, messages }) => ({
      id,
      messages: messages.map((message, place) => ({
        ...message,
        at: new Date(Date.parse(at) + place * MINUTE).toISOString(),
      })),
    })),
    queries: questions.map((question) => ({ ...question, askedAt: "2026-06-15T09:00:00Z" })),
  };
}

export const codingChatSet = (name: string, projects: string[]): BenchmarkSet => ({
  name,
  metrics: [recallAt10, ndcgAt10],
  read: () =>
    projects.map(codingChats).map((one) => ({
      ...one,
      queries: one.queries.filter(({ evidence }) => evidence.length > 0),
    })),
});
