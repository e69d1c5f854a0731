// Modularity on standard graphs: node bench/run.js communities FOLDER
// FOLDER holds NAME.tsv for each graph below, with an edge on each line: node, node, weight.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { leiden, modularity } from "../../src/content/graph/leiden.js";
import type { Edge } from "../../src/content/graph/leiden-network.js";

const SEEDS = 100;
const graphs = [
  { name: "karate", weighted: false, published: 0.4198 },
  { name: "lesmis", weighted: true, published: 0.5667 },
  { name: "lesmis", weighted: false, published: 0.56 },
];

function readGraph(path: string, weighted: boolean) {
  const nodes = new Map<string, number>();
  function numberOf(name: string): number {
    if (!nodes.has(name)) nodes.set(name, nodes.size);
    return nodes.get(name) ?? 0;
  }
  const lines = readFileSync(path, "utf8").trim().split(/\r?\n/);
  const edges = lines.map((line): Edge => {
    const [a = "", b = "", weight] = line.split("\t");
    return [numberOf(a), numberOf(b), weighted ? Number(weight) : 1];
  });
  return { size: nodes.size, edges };
}

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Name the folder of graphs. docs/benchmarks.md says how to make it.");
  process.exit(2);
}
console.log("| Graph | Published | Best | Worst | Seeds that reach it |\n|---|---|---|---|---|");
for (const { name, weighted, published } of graphs) {
  const { size, edges } = readGraph(join(folder, `${name}.tsv`), weighted);
  const scores = Array.from({ length: SEEDS }, (_, seed) =>
    modularity(size, edges, leiden(size, edges, { seed })),
  );
  const figures = [published, Math.max(...scores), Math.min(...scores)].map((q) => q.toFixed(4));
  const reached = scores.filter((score) => score > published - 0.00005).length;
  console.log(`| ${name}${weighted ? ", weighted" : ""} | ${figures.join(" | ")} | ${reached} |`);
}

const [size, group] = [50_000, 50];
let state = 1;
function below(bound: number): number {
  state = (state * 48_271) % 2_147_483_647;
  return state % bound;
}
const planted = Array.from({ length: size }, (_, node) => Math.floor(node / group));
const edges = planted.flatMap((own, node): Edge[] => [
  ...[0, 1, 2].map((): Edge => [node, own * group + below(group), 1]),
  [node, below(size), 1],
]);
const started = performance.now();
const found = leiden(size, edges, { seed: 1 });
const seconds = ((performance.now() - started) / 1000).toFixed(1);
const [ours, theirs] = [found, planted].map((groups) => modularity(size, edges, groups).toFixed(4));
console.log(`\n${size} nodes, ${edges.length} edges: ${ours} (planted ${theirs}) in ${seconds} s`);
