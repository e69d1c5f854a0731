import { execFileSync } from "node:child_process";
import type { Acervo, Embedder } from "../../src/index.js";
import type { Build } from "./builds.js";
import type { Corpus } from "./corpus.js";
import { keptOfExact } from "./exact-top.js";
import type { Figures, Workload } from "./figures.js";
import { filledWorkspace } from "./fill.js";
import { diskMegabytes } from "./footprint.js";
import { withServer } from "./mcp-server.js";
import { CHILD_ENV } from "./places.js";
import { latency, percentile, timed } from "./timing.js";

const WARM_UP = 20;
const COLD_STARTS = 15;

async function searchBothWays(acervo: Acervo, query: string): Promise<void> {
  const { hits, mode, warnings } = await acervo.search({ query });
  if (mode === "hybrid" && hits.length > 0 && warnings.length === 0) return;
  throw new Error(`"${query}" was not a whole hybrid search. ${warnings.join(" ")}`);
}

/** Leaves the workspace as it was, for the next run. */
async function writeAndRemove(acervo: Acervo, writes: string[]) {
  const write = await latency(writes, WARM_UP, (text) => acervo.memories.add({ text }));
  await removeMemories(acervo);
  return write;
}

async function removeMemories(acervo: Acervo): Promise<void> {
  for (const { ref } of (await acervo.memories.list({ limit: 1000 })).items) {
    await acervo.memories.remove(ref);
  }
}

/** The three commands take turns, so that whatever else the machine does slows them alike. */
async function coldStarts(command: string, dir: string, questions: string[]) {
  const run = (...program: string[]) =>
    timed(() => execFileSync(process.execPath, program, { env: CHILD_ENV }));
  const [node, keyword, hybrid]: [number[], number[], number[]] = [[], [], []];
  for (const question of questions) {
    node.push(await run("-e", ""));
    keyword.push(await run(command, "--dir", dir, "search", question, "--mode", "keyword"));
    hybrid.push(await run(command, "--dir", dir, "search", question));
  }
  const median = (times: number[]) => percentile(times, 0.5);
  return { node: median(node), keyword: median(keyword), hybrid: median(hybrid) };
}

/** The builds take turns at each question, so that whatever else the machine does slows them alike. */
export async function warmSearches(
  builds: Build[],
  corpus: Corpus,
  model: Embedder,
  size: number,
  questions: string[],
) {
  const measured = [];
  for (const build of builds) {
    const dir = await filledWorkspace(build, corpus, model, size);
    const acervo = await build.open({ dir, embedder: { ...model, close: undefined } });
    measured.push({ acervo, times: [] as number[] });
  }
  for (const [at, query] of questions.entries()) {
    // Whichever embeds a question second finds its words at hand.
    for (const { acervo, times } of at % 4 < 2 ? measured : measured.toReversed()) {
      const ms = await timed(() => searchBothWays(acervo, query));
      if (at >= WARM_UP) times.push(ms);
    }
  }
  for (const { acervo } of measured) await acervo.close();
  return measured.map(({ times }) => ({
    p50: percentile(times, 0.5),
    p95: percentile(times, 0.95),
  }));
}

export async function measureAcervo(
  build: Build,
  corpus: Corpus,
  model: Embedder,
  size: number,
  { questions, writes }: Workload,
): Promise<Figures> {
  const dir = await filledWorkspace(build, corpus, model, size);
  const figures: Figures = { disk: diskMegabytes(dir) };
  const acervo = await build.open({ dir, embedder: { ...model, close: undefined } });
  try {
    // A run that was interrupted may have left some.
    await removeMemories(acervo);
    figures.kept = await keptOfExact((input) => acervo.search(input), corpus, model, size);
    figures.write = await writeAndRemove(acervo, writes);
  } finally {
    await acervo.close();
  }
  await withServer([build.command, "--dir", dir, "mcp"], {}, async ({ call, megabytes }) => {
    figures.mcpSearch = await latency(questions, WARM_UP, (query) => call("search", { query }));
    figures.memory = megabytes();
  });
  figures.cold = await coldStarts(build.command, dir, corpus.questions(COLD_STARTS));
  return figures;
}
