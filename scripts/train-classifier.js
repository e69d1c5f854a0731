// Fits a classifier to its examples: node scripts/train-classifier.js NAME [--check]
// scripts/classifiers/README.md describes the files.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { crossValidate, fit } from "./classifiers/logistic-regression.js";

/** A classifier's file of features may export `training`, with other values for these. */
const DEFAULTS = {
  penalty: 0.5,
  /** Unit vectors vary little beside features of 0 or 1, so the penalty would else silence them. */
  vectorGain: 5,
  /** A feature of fewer examples than this gets no weight. */
  fewestExamples: 4,
};

const root = fileURLToPath(new URL("..", import.meta.url));
const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const [name = ""] = positionals;
if (!/^[a-z-]+$/.test(name)) {
  console.error("Name a folder of scripts/classifiers: node scripts/train-classifier.js chatter");
  process.exit(2);
}

async function loadSource() {
  const outfile = join(root, ".bench", `train-${name}.js`);
  const contents = `export * from "./src/models/classifiers/${name}-features.ts";
    export { cachedEmbedder } from "./bench/quality/cached-embedder.ts";`;
  const common = { bundle: true, format: "esm", platform: "node", packages: "external" };
  await esbuild.build({ ...common, stdin: { contents, resolveDir: root }, outfile });
  const entryPoints = [join(root, "src/models/embed-worker.ts")];
  await esbuild.build({ ...common, entryPoints, outdir: join(root, ".bench") });
  return import(pathToFileURL(outfile).href);
}

const examples = (file) =>
  readFileSync(join(root, "scripts/classifiers", name, file), "utf8")
    .split(/\r?\n/)
    .filter((line) => line.trim() && !line.startsWith("# "));

const [yes, no] = [examples("yes.txt"), examples("no.txt")];
const texts = [...yes, ...no];
const labels = texts.map((_, at) => Number(at < yes.length));

const { featuresOf, training, cachedEmbedder } = await loadSource();
const { penalty, vectorGain, fewestExamples } = { ...DEFAULTS, ...training };
const cache = join(tmpdir(), "acervo-bench");
mkdirSync(cache, { recursive: true });
const embedder = cachedEmbedder(cache);
const vectors = await embedder.embedPassages(texts);
await embedder.release();

const held = texts.map((text) => new Set(featuresOf(text)));
const names = [...new Set(held.flatMap((set) => [...set]))]
  .filter((feature) => held.filter((set) => set.has(feature)).length >= fewestExamples)
  .sort();
const lexical = held.map((set) => names.map((feature) => Number(set.has(feature))));
const both = lexical.map((row, at) => [...row, ...vectors[at].map((x) => x * vectorGain)]);

const rounded = (value) => Number(value.toPrecision(3));
const linear = ({ bias, slopes }) => ({
  bias: Number(bias.toFixed(3)),
  features: Object.fromEntries(names.map((feature, at) => [feature, rounded(slopes[at])])),
});

const full = fit(both, labels, penalty);
const direction = full.slopes.slice(names.length).map((slope) => slope * vectorGain);
const scale = rounded(Math.max(...direction.map(Math.abs)) / 126);
const bytes = Int8Array.from(direction, (slope) => Math.round(slope / scale));
const weights = {
  model: embedder.id,
  withVector: { ...linear(full), scale, vector: Buffer.from(bytes.buffer).toString("base64") },
  wordsAlone: linear(fit(lexical, labels, penalty)),
};
const file = `src/models/classifiers/${name}-weights.json`;
writeFileSync(join(root, file), `${JSON.stringify(weights, null, 2)}\n`);
console.log(`Wrote ${file}, from ${yes.length} examples of the class and ${no.length} others.`);

for (const [title, rows] of values.check ? Object.entries({ both, lexical }) : []) {
  const chances = crossValidate(rows, labels, penalty);
  const figures = [0.3, 0.5, 0.7, 0.9].map((threshold) => {
    const taken = labels.filter((_, at) => chances[at] >= threshold);
    const right = 100 * taken.filter(Boolean).length;
    return `${threshold}: ${(right / yes.length).toFixed(0)} / ${(right / taken.length).toFixed(0)}`;
  });
  const basis = title === "both" ? "With the vector" : "Words alone";
  console.log(`${basis}, cross-validated recall / precision at ${figures.join(", ")}`);
}
