import { join } from "node:path";
import type { BenchmarkSet, Query } from "../case.js";
import { readJsonLines } from "../json-lines.js";
import { allAt5, recallAt10 } from "../metrics.js";

interface Row {
  id: string;
  conversations: {
    id: string;
    messages: { id: string; speaker: string; at: string; text: string }[];
  }[];
  questions: Query[];
}

function withConversations(query: Query, { conversations }: Row): Query {
  const holding = conversations.filter(({ messages }) =>
    messages.some(({ id }) => query.evidence.includes(id)),
  );
  return { evidenceConversations: holding.map(({ id }) => id), ...query };
}

export const memorySet = (name: string): BenchmarkSet => ({
  name,
  metrics: [recallAt10, allAt5],
  read: (folder) =>
    readJsonLines<Row>(join(folder, "memory", `${name}.jsonl.gz`)).map((row) => ({
      id: `${name}-${row.id}`,
      conversations: row.conversations,
      queries: row.questions.map((query) => withConversations(query, row)),
    })),
});
