// What an agent knows of a project, through the hook and the MCP server. See docs/benchmarks.md.
import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cachedEmbedder } from "../quality/cached-embedder.js";
import { openDoors, sync } from "./doors.js";
import { enlarge } from "./enlarge.js";
import { capture, found, known, knownLarge, links, type Trial } from "./measures.js";
import { type Project, readProjects } from "./project.js";
import { Tally } from "./tally.js";

const USAGE = `node bench/run.js project-memory FOLDER [OPTIONS]
  --quick         make the calls in this process, with cached embeddings
  --only A,B      of links, known, found, capture and large (default: all but large)
  --project NAME  only the projects whose id starts so
  --build FOLDER  measure another checkout, already built
  --misses        list what was missed
  --keep          keep the workspaces`;

const groups = { links, known, found, capture };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean" },
    only: { type: "string", default: Object.keys(groups).join() },
    project: { type: "string", default: "" },
    build: { type: "string" },
    misses: { type: "boolean" },
    keep: { type: "boolean", default: false },
  },
});
const only = values.only.split(",");
const all = positionals[0] ? readProjects(positionals[0]) : [];
const chosen = all.filter(({ id }) => id.startsWith(values.project));
if (chosen.length === 0 || only.some((name) => !(name in groups) && name !== "large")) {
  console.error(USAGE);
  process.exit(2);
}

const cache = join(tmpdir(), "acervo-bench");
mkdirSync(cache, { recursive: true });
const embedder = values.quick ? cachedEmbedder(cache) : undefined;
const tally = new Tally();

async function run(project: Project, texts: string[], measures: ((t: Trial) => Promise<void>)[]) {
  if (measures.length === 0) return;
  const doors = await openDoors({ build: values.build && resolve(values.build), embedder });
  try {
    const refs = await doors.remember(texts);
    await sync(doors);
    for (const measure of measures) await measure({ project, doors, refs, tally });
  } finally {
    await doors.close({ keep: values.keep });
  }
}

for (const project of chosen) {
  tally.project = project.id;
  const texts = project.memories.map(({ text }) => text);
  const measures = Object.entries(groups).flatMap(([name, one]) =>
    only.includes(name) ? [one] : [],
  );
  await run(project, texts, measures);
  if (only.includes("large")) await run(project, enlarge(project, all), [knownLarge]);
}
await embedder?.release();

if (values.misses) console.log(`${[...tally.misses].join("\n")}\n`);
console.log(tally.table());
