import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEPTH, isRelevant, THRESHOLDS, tellingWords } from "../../src/agents/context/relevance.js";
import { type Embedder, open } from "../../src/index.js";
import type { Candidate } from "../../src/storage/passage-index.js";
import { FolderEngine } from "../../src/storage/sqlite/engine.js";
import { cachedEmbedder } from "../quality/cached-embedder.js";
import { CACHE } from "../speed/places.js";
import { table } from "../speed/tables.js";
import { readTrials, type Trial } from "./trials.js";

const [data, variants = "[]"] = process.argv.slice(2);
if (!data) {
  console.error("Usage: node bench/run.js relevance DATA ['[{\"cosine\": 0.7}]']");
  process.exit(2);
}

interface Asked {
  related: boolean;
  candidates: (Candidate & { answers: boolean })[];
}

async function ask({ memories, related, unrelated }: Trial, embedder: Embedder): Promise<Asked[]> {
  const dir = mkdtempSync(join(tmpdir(), "acervo-relevance-"));
  const acervo = await open({ dir, embedder, watch: false });
  const idOf = new Map<string, string>();
  for (const [id, text] of memories) idOf.set((await acervo.memories.add({ text })).ref, id);
  await acervo.sync();
  await acervo.close();
  const engine = new FolderEngine(dir, false);
  await engine.drift("usual");
  const asked: Asked[] = [];
  for (const { text, evidence } of [
    ...related,
    ...unrelated.map((text) => ({ text, evidence: [] as string[] })),
  ]) {
    const words = tellingWords(text);
    const meaning = { model: embedder.id, vector: await embedder.embedQuery(text) };
    const filter = { inForceIn: ["default"] };
    const query = { filter, words, meaning, periods: [], depth: DEPTH, surroundings: 0 };
    const found = await engine.passages.search(query, ({ candidates }) => candidates);
    const candidates = (words.length > 0 ? found : []).map((one) => ({
      ...one,
      answers: evidence.includes(idOf.get(one.ref) ?? ""),
    }));
    asked.push({ related: evidence.length > 0, candidates });
  }
  await engine.close();
  rmSync(dir, { recursive: true });
  return asked;
}

function rates(asked: Asked[], least: typeof THRESHOLDS, withMeaning: boolean): string {
  const passing = ({ candidates }: Asked) =>
    candidates.filter((one) =>
      isRelevant(withMeaning ? one : { ...one, cosine: undefined }, least),
    );
  const share = (related: boolean, test: (passed: Asked["candidates"]) => boolean) => {
    const some = asked.filter((one) => one.related === related);
    return ((100 * some.map(passing).filter(test).length) / some.length).toFixed(1);
  };
  const any = (passed: unknown[]) => passed.length > 0;
  const right = (passed: Asked["candidates"]) => passed.some(({ answers }) => answers);
  return `${share(true, any)} / ${share(true, right)} / ${share(false, any)}`;
}

mkdirSync(CACHE, { recursive: true });
const embedder = cachedEmbedder(CACHE);
const results = new Map<string, Asked[]>();
for (const trial of readTrials(data, CACHE)) {
  results.set(trial.name, [...(results.get(trial.name) ?? []), ...(await ask(trial, embedder))]);
}
await embedder.release();

console.log(
  "In %: related that add something / whose answer passes / unrelated that add something",
);
for (const change of [{}, ...JSON.parse(variants)]) {
  const least = { ...THRESHOLDS, ...change };
  const rows = [...results].map(([name, asked]) => [
    name,
    [true, false].map((kind) => asked.filter(({ related }) => related === kind).length).join(", "),
    rates(asked, least, false),
    rates(asked, least, true),
  ]);
  const head = ["Store", "Related, unrelated", "Words alone", "With meaning"];
  console.log(`\n${JSON.stringify(change)}\n${table(head, rows)}`);
}
