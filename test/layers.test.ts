import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. The loose files in src/, such as errors.ts, lie below them all. */
const layers = "text models storage core content search agents admin calls doors".split(" ");

const root = new URL("../src/", import.meta.url);
const files = readdirSync(root, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => path.endsWith(".ts"));

const textOf = (path) => readFileSync(new URL(path, root), "utf8");

/** Every import of one source file by another, of types and on demand too. */
const imports = files.flatMap((from) => {
  const text = textOf(from);
  return [...text.matchAll(/(?:from |import\s*\(?\s*)"(\.[^"]+)\.js"/g)].map(([, path]) => ({
    from,
    to: `${posix.join(posix.dirname(from), path)}.ts`,
  }));
});

/** index.ts is the SDK's entry, which the doors use as any program would. */
const topOf = (path) => (path === "index.ts" ? "calls" : path.split("/")[0]);
const height = (path) => layers.indexOf(topOf(path));

test("every folder of src/ is a layer", () => {
  const folders = new Set(files.filter((path) => path.includes("/")).map(topOf));
  expect([...folders].sort()).toEqual(layers.toSorted());
});

test("a layer imports only from itself and from those below it", () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(({ from, to }) => height(to) > height(from))).toEqual([]);
});

test("the doors reach features and storage only through the calls", () => {
  const open = ["doors", "calls", "text"];
  const fromDoors = imports.filter(({ from, to }) => topOf(from) === "doors" && height(to) >= 0);
  expect(fromDoors.filter(({ to }) => !open.includes(topOf(to)))).toEqual([]);
});

test("only the choice of an engine imports an engine's files", () => {
  const engineOf = (path) => /^storage\/(sqlite|postgres)\//.exec(path)?.[1];
  const into = imports.filter(({ from, to }) => engineOf(to) && engineOf(to) !== engineOf(from));
  expect([...new Set(into.map(({ from }) => from))]).toEqual(["storage/engines.ts"]);
});

/** The files that match, but for those that make the index and those that scope it to a caller. */
const featuresWith = (pattern) =>
  files
    .filter((path) => !/^(storage|core\/(indexing|access))\//.test(path))
    .filter((path) => pattern.test(textOf(path)))
    .sort();

test("no feature queries the table of items by its name", () => {
  const namesTable = /(From|Join|Table|Into)(<[^(]*>)?\(\s*\[?"items[" ]|\b(from|join) items\b/i;
  expect(featuresWith(namesTable)).toEqual(["core/items/lookup.ts"]);
});

test("only these jobs read or write with no regard to a caller", () => {
  const jobs = [
    // They define the two.
    "core/items/lookup.ts",
    "core/workspace/workspace.ts",
    // What is derived from a brain is shared by all who may read it, and kept up in the background.
    "agents/assistant/summaries.ts",
    "content/graph/extract/sources.ts",
    "content/graph/load-graph.ts",
    "content/related/pools.ts",
    "content/related/relate.ts",
    "content/related/relations.ts",
    // A ref is unique in the whole workspace, hidden brains included.
    "agents/store/merge-entry.ts",
    "calls/remote/unpack.ts",
    "content/export/new-refs.ts",
    "content/export/restore-plan.ts",
    "content/import/memory-saver.ts",
    // A source that is as it was cited needs no review, wherever it is now.
    "content/records/waiting.ts",
  ];
  expect(featuresWith(/\bunscoped(Items|Write)\b/)).toEqual(jobs.sort());
});
