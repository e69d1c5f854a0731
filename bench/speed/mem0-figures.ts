import { existsSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Embedder } from "../../src/index.js";
import { type Corpus, embeddedText } from "./corpus.js";
import type { Figures, Workload } from "./figures.js";
import { diskMegabytes } from "./footprint.js";
import { PEERS } from "./peers.js";
import { storeAt } from "./places.js";
import { latency } from "./timing.js";
import { passageVectors } from "./vectors.js";

const USER = "bench";
const WARM_UP = 2;
const SEARCHES = 40;
const HITS = 6;

type Results = Promise<{ results: { id: string }[] }>;

interface Memory {
  add(text: string, options: object): Results;
  search(query: string, options: object): Results;
  delete(id: string): Promise<unknown>;
}

function openMem0(folder: string, dimension: number, embed: (text: string) => Promise<number[]>) {
  process.env.MEM0_TELEMETRY = "false";
  process.env.MEM0_DIR = folder;
  const mem0: { Memory: new (config: object) => Memory } = createRequire(join(PEERS, "peer.js"))(
    "mem0ai/oss",
  );
  const embedDocuments = (texts: string[]) => Promise.all(texts.map(embed));
  return new mem0.Memory({
    embedder: { provider: "langchain", config: { model: { embedQuery: embed, embedDocuments } } },
    vectorStore: { provider: "memory", config: { dimension, dbPath: join(folder, "vectors.db") } },
    historyStore: { provider: "sqlite", config: { historyDbPath: join(folder, "history.db") } },
    // Its client wants a key, though `infer: false` never calls it.
    llm: { provider: "openai", config: { apiKey: "unused" } },
  });
}

const add = (memory: Memory, text: string) => memory.add(text, { userId: USER, infer: false });

async function filledStore(corpus: Corpus, model: Embedder, size: number): Promise<string> {
  const folder = storeAt(`mem0-${size}`);
  if (existsSync(`${folder}.filled`) && existsSync(folder)) return folder;
  rmSync(folder, { recursive: true, force: true });
  const vectorOf = await passageVectors(corpus, model, size);
  let index = 0;
  const memory = openMem0(folder, vectorOf(0).length, async () => [...vectorOf(index)]);
  for (; index < size; index++) await add(memory, embeddedText(corpus.passage(index)));
  writeFileSync(`${folder}.filled`, "");
  return folder;
}

export async function measureMem0(
  corpus: Corpus,
  model: Embedder,
  size: number,
  { questions, writes }: Workload,
): Promise<Figures> {
  const folder = await filledStore(corpus, model, size);
  const disk = diskMegabytes(folder);
  const embed = async (text: string) => [...(await model.embedQuery(text))];
  const memory = openMem0(folder, (await embed("memory")).length, embed);
  const search = await latency(questions.slice(0, WARM_UP + SEARCHES), WARM_UP, async (query) => {
    const { results } = await memory.search(query, { topK: HITS, filters: { user_id: USER } });
    if (results.length === 0) throw new Error(`mem0ai found nothing for "${query}".`);
  });
  const added: { id: string }[] = [];
  const write = await latency(writes, WARM_UP, async (text) => {
    added.push(...(await add(memory, text)).results);
  });
  for (const { id } of added) await memory.delete(id);
  return { search, write, disk };
}
