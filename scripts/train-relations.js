// Fits the judge of repeats and updates to its examples: node scripts/train-relations.js
// scripts/classifiers/README.md describes them.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { fit } from "./classifiers/logistic-regression.js";

/** Each project is played as a store once for each of these shares of its points. */
const SHARES = [1, 1, 1, 1, 1, 0.6, 0.3, ...Array(40).fill(0.12)];
/** The chance that a point's repeat, update or look-alike is in a store. A young store has few. */
const kept = (share) => (share < 0.2 ? 0.2 : 0.65);
const PENALTY = 10;

const root = fileURLToPath(new URL("..", import.meta.url));

async function loadSource() {
  const outfile = join(root, ".bench", "train-relations.js");
  const contents = `export * from "./src/content/related/pair-features.ts";
    export * from "./src/content/related/vector-features.ts";
    export { cachedEmbedder } from "./bench/quality/cached-embedder.ts";`;
  const common = { bundle: true, format: "esm", platform: "node", packages: "external" };
  await esbuild.build({ ...common, stdin: { contents, resolveDir: root }, outfile });
  const entryPoints = [join(root, "src/models/embed-worker.ts")];
  await esbuild.build({ ...common, entryPoints, outdir: join(root, ".bench") });
  return import(pathToFileURL(outfile).href);
}

const readPoint = (block) =>
  block.split("\n").map((line) => ({ mark: line[0], text: line.slice(2) }));

const projects = ["english", "spanish"].flatMap((name) =>
  readFileSync(join(root, `scripts/classifiers/relations/${name}.txt`), "utf8")
    .replaceAll("\r", "")
    .split(/^# .*\n/m)
    .slice(1)
    .map((project) => project.trim().split("\n\n").map(readPoint)),
);

const { cachedEmbedder, NEIGHBOURS, overlap, vectorFeatures, wordFeatures } = await loadSource();
const statements = projects.flat(2);
const cache = join(tmpdir(), "acervo-bench");
mkdirSync(cache, { recursive: true });
const embedder = cachedEmbedder(cache);
const vectors = await embedder.embedPassages(statements.map(({ text }) => text));
await embedder.release();
for (const [at, statement] of statements.entries()) statement.vector = vectors[at];

const mean = vectors[0].map(
  (_, at) => vectors.reduce((sum, one) => sum + one[at], 0) / vectors.length,
);
const scale = Number((Math.max(...mean.map(Math.abs)) / 126).toPrecision(3));
const codes = Int8Array.from(mean, (value) => Math.round(value / scale));
const centre = Float32Array.from(codes, (code) => code * scale);

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/** Some of a project's statements in a likely order: an update follows what it replaces. */
function play(points, share) {
  const timed = points
    .filter(() => random() < share)
    .flatMap((point) => {
      const said = point.filter(({ mark }) => mark === "=" || random() < kept(share));
      const times = said
        .filter(({ mark }) => mark !== "?")
        .map(random)
        .sort();
      return said.map((one, at) => ({
        ...one,
        point: one.mark === "?" ? one : point,
        time: times[at] ?? random(),
      }));
    });
  return timed.sort((a, b) => a.time - b.time);
}

const stores = projects.flatMap((points) => SHARES.map((share) => play(points, share)));
const dot = (a, b) => a.vector.reduce((sum, value, at) => sum + value * b.vector[at], 0);

function regression(pairs, label) {
  const names = Object.keys(pairs[0].features);
  const rows = pairs.map(({ features }) => names.map((name) => features[name]));
  const { bias, slopes } = fit(rows, pairs.map(label).map(Number), PENALTY);
  const entries = [["bias", bias], ...names.map((name, at) => [name, slopes[at]])];
  return Object.fromEntries(entries.map(([name, value]) => [name, Number(value.toFixed(3))]));
}

function train(withVector) {
  const closeness = withVector ? dot : overlap;
  const pairs = stores.flatMap((store) =>
    store.flatMap((newer, place) => {
      const neighbours = store
        .slice(0, place)
        .map((older) => ({ ...older, closeness: closeness(newer, older) }))
        .filter((older) => older.closeness > 0)
        .sort((a, b) => b.closeness - a.closeness)
        .slice(0, NEIGHBOURS);
      const theirs = neighbours.map(({ vector }) => vector);
      const byMeaning = withVector ? vectorFeatures(newer.vector, theirs, centre) : [];
      return wordFeatures(newer, neighbours).map((byWords, at) => ({
        features: { ...byWords, ...byMeaning[at] },
        isSame: neighbours[at].point === newer.point,
        isUpdate: newer.mark === ">",
      }));
    }),
  );
  // Each relation is fitted against the unrelated pairs, which gives a multinomial model's odds.
  const against = (isUpdate) =>
    regression(
      pairs.filter((pair) => !pair.isSame || pair.isUpdate === isUpdate),
      ({ isSame }) => isSame,
    );
  return { repeats: against(false), replaces: against(true) };
}

const weights = {
  model: embedder.id,
  scale,
  centre: Buffer.from(codes.buffer).toString("base64"),
  withVector: train(true),
  wordsAlone: train(false),
};
const file = "src/content/related/weights.json";
writeFileSync(join(root, file), `${JSON.stringify(weights, null, 2)}\n`);
console.log(`Wrote ${file}, from ${statements.length} statements.`);
