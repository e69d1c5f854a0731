import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { manual, proseOf, read, root } from "./pages.js";

const pages = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "web/README.md", ...manual];

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test("every relative link leads to a file and a heading that exist", () => {
  const links = pages.flatMap((page) => {
    const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
    return [...prose.matchAll(/\]\((?!\w+:)([^)]+)\)/g)].map(([, link]) => [page, link]);
  });
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([page, link]) => !leadsSomewhere(page, link))).toEqual([]);
});

test("the README leads to every page", () => {
  expect(manual.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the architecture's diagram shows the folders of src", () => {
  const shown = read("docs/architecture.md")
    .split("```")[1]
    .match(/[\w-]+(?=\/)/g);
  const entries = readdirSync(join(root, "src"), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(shown?.sort()).toEqual(folders.sort());
});

test("the paths of the checkout that the docs name exist", () => {
  const paths = [
    "CONTRIBUTING.md",
    "docs/architecture.md",
    "docs/benchmarks.md",
    "docs/reference/ranking.md",
  ].flatMap((page) => read(page).match(/(?<![\w.-])(src|test|web|scripts|bench)\/[\w./-]*/g) ?? []);
  expect(paths).toContain("src/calls/catalogue/");
  expect(paths.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

test.each([
  ["LoCoMo", "| LoCoMo |"],
  ["LongMemEval", "| LongMemEval |"],
  ["XQuAD", "| XQuAD, Spanish on English |"],
  ["SciFact", "| SciFact |"],
])("the README's figures for %s are those of the benchmarks", (name, row) => {
  const figures = (page, start) => {
    const line = read(page)
      .split("\n")
      .find((line) => line.startsWith(start));
    return line?.match(/(?<=\| \**)\d+\.\d/g)?.slice(0, 3);
  };
  expect(figures("README.md", `| ${name}`)).toHaveLength(3);
  expect(figures("README.md", `| ${name}`)).toEqual(figures("docs/benchmarks.md", row));
});

test("the README's figures for code search are those of the benchmarks", () => {
  const table = read("docs/benchmarks.md").split("## Code search")[1];
  const [ours, words, vectors] = ["Acervo", "BM25", "Vectors"].map(
    (row) => table.split(`| ${row} | `)[1].split(" ")[0],
  );
  expect(read("README.md")).toContain(`| **${ours}** | ${words} | ${vectors} |`);
});
