import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BenchmarkSet } from "../case.js";
import { readJsonLines } from "../json-lines.js";
import { ndcgAt10 } from "../metrics.js";

interface Row {
  _id: string;
  title: string;
  text: string;
}

export const scifactSet: BenchmarkSet = {
  name: "scifact",
  metrics: [ndcgAt10],
  read(folder) {
    const file = (name: string) => join(folder, "scifact", name);
    const judgements = readFileSync(file("qrels.tsv"), "utf8")
      .split("\n")
      .map((line) => line.split("\t"));
    const evidenceOf = (id: string) =>
      judgements.flatMap(([query, document = ""]) => (query === id ? [document] : []));
    const corpus = readJsonLines<Row>(file("corpus.jsonl.gz"));
    return [
      {
        id: "scifact",
        documents: corpus.map(({ _id, title, text }) => ({ id: _id, title, text })),
        queries: readJsonLines<Row>(file("queries.jsonl")).map(({ _id, text }) => ({
          text,
          evidence: evidenceOf(_id),
        })),
      },
    ];
  },
};
