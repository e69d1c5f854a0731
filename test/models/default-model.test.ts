import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { DEFAULT_MODEL, modelState } from "../../src/models/embeddings.js";
import { dot, embedderFor } from "./support.js";

const settings = { provider: "local", model: DEFAULT_MODEL };
const many = (count) =>
  Array.from({ length: count }, (_, i) => `Note ${i}: ${"the deploy went well, ".repeat(i % 7)}`);

// Other processes and threads can't load TypeScript, so they get a bundle beside the worker.
const bundle = fileURLToPath(new URL(`../../dist/embeddings-${process.pid}.js`, import.meta.url));
const openInScript = `
  const { createEmbedder } = await import(${JSON.stringify(pathToFileURL(bundle))});
  const embedder = createEmbedder(${JSON.stringify(settings)});`;

beforeAll(async () => {
  const entryPoints = ["src/models/embeddings.ts"];
  await build({
    entryPoints,
    outfile: bundle,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
});
afterAll(() => rmSync(bundle));

function workers() {
  return execFileSync("ps", ["-Aww", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes("embed-worker.js"))
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map(([pid, parent]) => ({ pid, parent }));
}
const workersOf = (pid) => workers().filter((worker) => worker.parent === pid);

test("finds meaning across English and Spanish", async () => {
  const embedder = embedderFor(settings);
  const passages = await embedder.embedPassages([
    "The invoices are kept in PostgreSQL.",
    "Mi perro se esconde durante las tormentas.",
    "We fly to Lisbon on Friday.",
  ]);
  const questions = ["¿Dónde guardamos las facturas?", "What scares the dog?", "¿Cuándo viajamos?"];
  for (const [index, question] of questions.entries()) {
    const query = await embedder.embedQuery(question);
    const scores = passages.map((passage) => dot(query, passage));
    expect(scores.indexOf(Math.max(...scores))).toBe(index);
  }
  expect(await modelState(settings)).toMatchObject({ state: "ready" });
});

test("empty, ill-formed and huge texts give unit vectors", async () => {
  const embedder = embedderFor(settings);
  const huge = ["word ".repeat(200_000), "数".repeat(1e6), "\ufdfa".repeat(1e6)];
  for (const text of ["", " \n", "a\ud800b", "\0", ...huge]) {
    const vector = await embedder.embedQuery(text);
    expect(dot(vector, vector)).toBeCloseTo(1, 4);
  }
  expect(await embedder.embedPassages([huge[0]])).toEqual([
    await embedder.embedQuery("word ".repeat(600)),
  ]);
  expect(await embedder.embedPassages([])).toEqual([]);
});

test("child processes give the same bits as this one, and end on close", async () => {
  const embedder = embedderFor(settings);
  const texts = [...many(40), "", "a\ud800b"];
  const alone = await Promise.all(texts.map((text) => embedder.embedQuery(text)));
  const batches = [texts, texts.toReversed()].map((batch) => embedder.embedPassages(batch));
  expect(await Promise.all(batches)).toEqual([alone, alone.toReversed()]);
  expect(workersOf(process.pid)).not.toEqual([]);
  await embedder.close();
  expect(workersOf(process.pid)).toEqual([]);
});

test("closing one embedder leaves the others working", async () => {
  const [first, second] = [embedderFor(settings), embedderFor(settings)];
  const vector = await first.embedQuery("hello");
  await second.embedQuery("hello");
  await first.close();
  expect(await second.embedQuery("hello")).toEqual(vector);
  await second.close();
  expect(await embedderFor(settings).embedQuery("hello")).toEqual(vector);
});

test("work outlives a killed child, and closing fails what is left", async () => {
  const embedder = embedderFor(settings);
  const texts = many(60);
  const expected = await embedder.embedPassages(texts);
  const [victim] = workersOf(process.pid);
  const again = embedder.embedPassages(texts);
  process.kill(victim.pid, "SIGKILL");
  expect(await again).toEqual(expected);
  const cut = expect(embedder.embedPassages(many(5000))).rejects.toThrow(/closed/);
  await embedder.close();
  await cut;
});

test("worker threads embed while the main thread holds the runtime", async () => {
  const expected = await embedderFor(settings).embedQuery("hello");
  const script = `(async () => { ${openInScript}
    require("node:worker_threads").parentPort.postMessage(await embedder.embedQuery("hello"));
    await embedder.close();
  })()`;
  const [vector] = await once(new Worker(script, { eval: true }), "message");
  expect(vector).toEqual(expected);
});

test.each([
  ["ends without closing", ""],
  ["is killed", 'process.kill(process.pid, "SIGKILL");'],
])("children go when their parent %s", async (_, ending) => {
  const script = `${openInScript}
    await embedder.embedPassages(${JSON.stringify(many(20))});
    console.log("embedded");
    for await (const _ of process.stdin);
    ${ending}`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", script]);
  expect(String(await once(parent.stdout, "data"))).toBe("embedded\n");
  const pids = workersOf(parent.pid).map((worker) => worker.pid);
  expect(pids).not.toEqual([]);
  parent.stdin.end();
  await once(parent, "exit");
  await vi.waitFor(() => expect(workers().filter(({ pid }) => pids.includes(pid))).toEqual([]), {
    timeout: 30_000,
  });
});
