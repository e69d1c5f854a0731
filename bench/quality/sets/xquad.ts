import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { BenchmarkSet } from "../case.js";
import { ndcgAt10 } from "../metrics.js";

interface Squad {
  data: { paragraphs: { context: string; qas: { question: string }[] }[] }[];
}

/** A paragraph has the same place in every language. */
function paragraphs(folder: string, language: string) {
  const file = join(folder, "xquad", `xquad.${language}.json`);
  const { data }: Squad = JSON.parse(readFileSync(file, "utf8"));
  return data.flatMap((article) => article.paragraphs).map((one, at) => ({ ...one, id: `p${at}` }));
}

export const xquadSet = (asked: string, written = asked): BenchmarkSet => ({
  name: asked === written ? `xquad-${asked}` : `xquad-${asked}-on-${written}`,
  metrics: [ndcgAt10],
  read: (folder) => [
    {
      id: `xquad-${written}`,
      documents: paragraphs(folder, written).map(({ id, context }) => ({
        id,
        title: id,
        text: context,
      })),
      queries: paragraphs(folder, asked).flatMap(({ id, qas }) =>
        qas.map(({ question }) => ({ text: question, evidence: [id] })),
      ),
    },
  ],
});
