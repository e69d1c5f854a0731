import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { cachedEmbedder } from "../quality/cached-embedder.js";
import { openCase } from "../quality/case-workspace.js";
import { table } from "../speed/tables.js";
import { readTrials } from "./trials.js";

const [data] = process.argv.slice(2);
if (!data) {
  console.error("Usage: node bench/run.js weak DATA");
  process.exit(2);
}

const percent = (part: number, whole: number) => (whole ? ((100 * part) / whole).toFixed(1) : "");

const cache = join(homedir(), ".cache", "acervo-bench");
mkdirSync(cache, { recursive: true });
const embedder = cachedEmbedder(cache);
const rows: string[][] = [];
for (const [name, read] of Object.entries(readTrials(data, cache))) {
  const counts = { asked: 0, unanswered: 0, told: 0, rightly: 0, answers: 0, folded: 0 };
  for (const one of read()) {
    const { acervo, answerOf } = await openCase(one, { cache, embedder });
    for (const { text, askedAt, evidence } of one.queries) {
      const { hits } = await acervo.search({ query: text, now: askedAt });
      const told = hits.every(({ weak }) => weak);
      const answers = hits.filter((hit) => evidence.includes(answerOf(hit).id));
      counts.asked++;
      counts.unanswered += Number(evidence.length === 0);
      counts.told += Number(told);
      counts.rightly += Number(told && evidence.length === 0);
      counts.answers += answers.length;
      counts.folded += answers.filter(({ weak }) => weak).length;
    }
    await acervo.close();
  }
  const { asked, unanswered, told, rightly, answers, folded } = counts;
  const shares = [percent(rightly, told), percent(rightly, unanswered), percent(folded, answers)];
  rows.push([name, `${asked - unanswered}, ${unanswered}`, ...shares]);
}
await embedder.release();
console.log(
  table(["Store", "Answered, unanswered", "Precision", "Recall", "Answers marked weak"], rows),
);
