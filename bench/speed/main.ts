import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { createEmbedder, DEFAULT_MODEL } from "../../src/models/embeddings.js";
import { measureAcervo, warmSearches } from "./acervo-figures.js";
import { type Build, buildAt, thisBuild } from "./builds.js";
import { Corpus } from "./corpus.js";
import type { SizeFigures } from "./figures.js";
import { embeddingRate, loadingRate, writesAmongMemories } from "./loading.js";
import { measureMem0 } from "./mem0-figures.js";
import { installPeers } from "./peers.js";
import { OFFLINE, storeAt } from "./places.js";
import { measureServerMemory } from "./server-memory-figures.js";
import { figure, sizeTable, table } from "./tables.js";

const USAGE =
  "Usage: npm run bench:speed -- DATA [--sizes 10000,100000] [--beside CHECKOUT] [--only-search] [--no-peers] [--no-loading]";
/** Past these sizes a peer takes too long to fill or to answer. */
const LARGEST = { mem0: 10_000, serverMemory: 100_000 };
const QUESTIONS = 220;
const WRITES = 70;
const MESSAGES_PER_CALL = [25, 1000];
const MEMORIES = [100, 5000];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: "string", default: "10000,100000,1000000" },
    beside: { type: "string" },
    "only-search": { type: "boolean" },
    "no-peers": { type: "boolean" },
    "no-loading": { type: "boolean" },
  },
});
const [data] = positionals;
const sizes = values.sizes.split(",").map(Number);
if (!data || !sizes.every((size) => Number.isInteger(size) && size >= 100)) {
  console.error(USAGE);
  process.exit(2);
}

const corpus = new Corpus(data);
const model = createEmbedder({ provider: "local", model: DEFAULT_MODEL });
const beside = values.beside && (await buildAt(values.beside));
const withPeers = !values["no-peers"];
const workload = {
  questions: corpus.questions(QUESTIONS),
  writes: corpus.messages.slice(0, WRITES).map(({ text }) => text),
};

async function measureSize(size: number): Promise<SizeFigures> {
  console.error(`Measuring ${size.toLocaleString("en")} passages`);
  const runs = (peer: keyof typeof LARGEST) => withPeers && size <= LARGEST[peer];
  const builds = beside ? [thisBuild, beside] : [thisBuild];
  const [search, searchBeside] = await warmSearches(
    builds,
    corpus,
    model,
    size,
    workload.questions,
  );
  const rest = (build: Build) =>
    values["only-search"] ? {} : measureAcervo(build, corpus, model, size, workload);
  return {
    size,
    acervo: { search, ...(await rest(thisBuild)) },
    beside: beside ? { search: searchBeside, ...(await rest(beside)) } : {},
    mem0: runs("mem0") ? await measureMem0(corpus, model, size, workload) : {},
    serverMemory: runs("serverMemory") ? await measureServerMemory(corpus, size, workload) : {},
  };
}

async function loadingTable(): Promise<string> {
  console.error("Measuring loading");
  const rows: string[][] = [];
  for (const perCall of MESSAGES_PER_CALL) {
    const label = `Messages loaded a second, ${perCall.toLocaleString("en")} a call`;
    rows.push([label, figure(await loadingRate(corpus, perCall))]);
  }
  for (const [place, ms] of (await writesAmongMemories(corpus, MEMORIES)).entries()) {
    const label = `One write among ${MEMORIES[place]?.toLocaleString("en")} memories, p50 ms`;
    rows.push([label, figure(ms)]);
  }
  const [one, two] = [await embeddingRate(corpus, 1), await embeddingRate(corpus, 2)];
  if (one && two) {
    rows.push(
      ["Messages embedded a second, one core", figure(one)],
      ["The same on two cores", `${figure(two)} (${(two / one).toFixed(2)}×)`],
    );
  }
  return table(["Loading", "Acervo"], rows);
}

mkdirSync(storeAt(""), { recursive: true });
if (withPeers) installPeers();
// The model may have to be downloaded. From then on, nothing may connect.
await model.embedQuery("memory");
createRequire(import.meta.url)(OFFLINE);

const results: SizeFigures[] = [];
for (const size of sizes) results.push(await measureSize(size));
console.log(`${sizeTable(results)}\n`);
if (!values["no-loading"]) console.log(`${await loadingTable()}\n`);
await model.close?.();

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}, Node ${process.version}. Load average: ${loadavg()[1]?.toFixed(1)}.`);
