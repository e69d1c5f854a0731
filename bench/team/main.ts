import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Acervo } from "../../src/index.js";
import { createEmbedder, DEFAULT_MODEL } from "../../src/models/embeddings.js";
import { buildAt, thisBuild } from "../speed/builds.js";
import { Corpus } from "../speed/corpus.js";
import { keptOfExact } from "../speed/exact-top.js";
import { fill, keptAt } from "./fill.js";
import { lostWrites, underLoad, type Workload } from "./load.js";
import { Postgres } from "./postgres.js";
import { faultsOf, loadTable, requestCounts } from "./report.js";
import { raceReviewers } from "./reviewers.js";
import { HANG_MS, Server } from "./servers.js";

const USAGE =
  "Usage: node bench/run.js team DATA [--size 100000] [--clients 50] [--seconds 30] [--refill] [--build CHECKOUT]";
const QUESTIONS = 1000;
const WARM_UP_MS = 5000;
const RACES = 20;
const LEAST_KEPT = 0.98;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: "string", default: "100000" },
    clients: { type: "string", default: "50" },
    seconds: { type: "string", default: "30" },
    build: { type: "string" },
    refill: { type: "boolean" },
  },
});
const [data] = positionals;
const size = Number(values.size);
const clients = Number(values.clients);
const phaseMs = Number(values.seconds) * 1000;
if (!data || ![size, clients, phaseMs].every((value) => Number.isInteger(value) && value > 1)) {
  console.error(USAGE);
  process.exit(2);
}

const build = values.build ? await buildAt(values.build) : thisBuild;
const corpus = new Corpus(data);
const workload: Workload = {
  clients,
  questions: corpus.questions(QUESTIONS),
  statements: corpus.messages.slice(0, QUESTIONS).map(({ text }) => text),
};
const scratch = mkdtempSync(join(tmpdir(), "acervo-bench-team-"));
const postgres = new Postgres();
const [first, second] = [
  new Server(build.command, join(scratch, "1")),
  new Server(build.command, join(scratch, "2")),
];
const broken: string[] = [];

function promise(kept: boolean, text: string): void {
  console.log(`${kept ? "Kept" : "BROKEN"}: ${text}`);
  if (!kept) broken.push(text);
}

async function prepare(): Promise<void> {
  const kept = keptAt(build, size);
  if (values.refill) rmSync(kept, { recursive: true, force: true });
  await postgres.start(kept);
  const model = createEmbedder({ provider: "local", model: DEFAULT_MODEL });
  if (!existsSync(kept)) {
    await fill({ build, database: postgres.url, dir: join(scratch, "fill"), corpus, model, size });
    await postgres.keep(kept);
  }
  await Promise.all([first.start(postgres.url), second.start(postgres.url)]);
  const { index } = await first.call<{ index: { embedded: number } }>("/api/status");
  promise(index.embedded >= size, `${index.embedded} passages have vectors.`);
  const search: Acervo["search"] = (input) => first.call("/api/search", input);
  const { whole, filtered } = await keptOfExact(search, corpus, model, size);
  await model.close?.();
  promise(
    Math.min(whole, filtered) >= LEAST_KEPT,
    `A search keeps ${whole.toFixed(3)} of the exact top 10, and ${filtered.toFixed(3)} under a filter.`,
  );
}

async function steady(): Promise<void> {
  // A server loads its model and reads the passages on its first calls.
  for (const server of [first, second]) {
    await server.call("/api/memories", { text: `The benchmark began at ${performance.now()}` });
    await server.call("/api/search", { query: "When did the benchmark begin?" });
  }
  const warmUp = await underLoad([first, second], workload, () => sleep(WARM_UP_MS));
  const load = await underLoad([first, second], workload, () => sleep(phaseMs));
  console.log(`\n${loadTable(load)}\n`);
  const faults = faultsOf(load.samples);
  promise(faults === "", `Every request succeeds under steady load. ${faults}`);
  const writes = [...warmUp.acknowledged, ...load.acknowledged];
  const lost = await lostWrites(second, writes);
  promise(
    writes.length > 0 && lost.length === 0,
    `${lost.length} of ${writes.length} writes lost.`,
  );
}

async function failures(): Promise<void> {
  let backAt = 0;
  const load = await underLoad([first, second], workload, async (samples) => {
    await sleep(phaseMs / 4);
    await first.kill();
    await sleep(phaseMs / 4);
    await postgres.crash();
    backAt = performance.now();
    await sleep(phaseMs / 2);
    const resumed = () => samples.some((one) => one.started > backAt && one.status === 200);
    while (!resumed() && performance.now() < backAt + HANG_MS) await sleep(100);
  });
  const { samples, acknowledged } = load;
  console.log(`\nWith a server killed and PostgreSQL restarted: ${requestCounts(samples)}`);
  console.log(faultsOf(samples));
  const longest = Math.max(...samples.map(({ ms }) => ms));
  const hung = samples.filter(({ status }) => status === "hung").length;
  promise(hung === 0, `${hung} requests hung. The longest took ${Math.round(longest)} ms.`);
  const odd = samples.filter(({ status }) => ![200, 503, "unreachable", "hung"].includes(status));
  promise(odd.length === 0, `${odd.length} failures had a status other than 503.`);
  const resumed = samples.filter(
    ({ kind, status, started }) => kind === "write" && status === 200 && started > backAt,
  );
  promise(resumed.length > 0, `The other server took ${resumed.length} writes after the restart.`);
  // A new process can only know what the database holds.
  await first.start(postgres.url);
  const lost = await lostWrites(first, acknowledged);
  promise(lost.length === 0, `${lost.length} of ${acknowledged.length} acknowledged writes lost.`);
}

async function cleanUp(): Promise<void> {
  await Promise.all([first.kill(), second.kill()]);
  await postgres.stop();
  rmSync(scratch, { recursive: true, force: true });
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => cleanUp().finally(() => process.exit(130)));
}
const loadBefore = loadavg()[0];
try {
  await prepare();
  await steady();
  await failures();
  const clean = await raceReviewers([first, second], RACES);
  promise(clean === RACES, `${clean} of ${RACES} races gave one decision and one conflict.`);
} finally {
  await cleanUp();
}
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(
  `\n${machine}, Node ${process.version}. Load average before the run: ${loadBefore?.toFixed(1)}.`,
);
process.exitCode = broken.length > 0 ? 1 : 0;
