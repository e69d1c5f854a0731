import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { BenchmarkSet, Query } from "../case.js";
import { ndcgAt10 } from "../metrics.js";

interface Package {
  name: string;
  registry: "npm" | "pypi";
  release: string;
  /** Its source folder. */
  source: string;
  /** Where the package lies in its repository, whose paths the labels give. */
  prefix?: string;
}

const PACKAGES: Package[] = [
  { name: "axios", registry: "npm", release: "axios@1.23.0", source: "lib" },
  { name: "express", registry: "npm", release: "express@5.3.0", source: "lib" },
  { name: "redux", registry: "npm", release: "redux@5.0.1", source: "src" },
  {
    name: "trpc",
    registry: "npm",
    release: "@trpc/server@11.25.2",
    source: "src",
    prefix: "packages/server/",
  },
  { name: "zod", registry: "npm", release: "zod@4.6.7", source: "src", prefix: "packages/zod/" },
  { name: "click", registry: "pypi", release: "click==8.5.1", source: "src" },
  { name: "flask", registry: "pypi", release: "flask==3.1.3", source: "src" },
  { name: "httpx", registry: "pypi", release: "httpx==0.29.0", source: "httpx" },
  { name: "requests", registry: "pypi", release: "requests==2.34.2", source: "src" },
  { name: "starlette", registry: "pypi", release: "starlette==1.11.2", source: "starlette" },
];

type Label = string | { path: string };

interface Row {
  query: string;
  relevant: Label[];
  secondary?: Label[];
  category: string;
}

function download({ name, registry, release }: Package, folder: string): string {
  if (!existsSync(folder) || readdirSync(folder).length === 0) {
    mkdirSync(folder, { recursive: true });
    const [command, ...rest] =
      registry === "npm"
        ? (["npm", "pack", "--silent", release] as const)
        : (["pip", "download", "--quiet", "--no-deps", "--no-binary", name, release] as const);
    execFileSync(command, rest, { cwd: folder });
  }
  return join(folder, readdirSync(folder)[0] ?? "");
}

function unpack(one: Package, whole: boolean, cache: string): string {
  const release = one.release.replace(/[^\w.]+/g, "-");
  const folder = join(cache, "packages", whole ? "whole" : "source", release);
  if (existsSync(folder)) return folder;
  const archive = download(one, join(cache, "packages", "archives", release));
  const staged = `${folder}.part`;
  mkdirSync(staged, { recursive: true });
  execFileSync("tar", ["-xzf", archive, "-C", staged, "--strip-components=1"]);
  for (const entry of readdirSync(staged)) {
    if (!whole && entry !== one.source) rmSync(join(staged, entry), { recursive: true });
  }
  renameSync(staged, folder);
  return folder;
}

function readQueries({ name, prefix = "" }: Package, data: string, folder: string): Query[] {
  const rows: Row[] = JSON.parse(readFileSync(join(data, "code-search", `${name}.json`), "utf8"));
  const present = (labels: Label[]) =>
    labels
      .map((label) => (typeof label === "string" ? label : label.path).replace(prefix, ""))
      .filter((path) => existsSync(join(folder, path)));
  return rows
    .filter(({ relevant }) => present(relevant).length > 0)
    .map(({ query, relevant, secondary = [], category }) => ({
      text: query,
      category,
      evidence: [...new Set(present([...relevant, ...secondary]))],
    }));
}

/** A whole package has its tests, docs and examples, which only PyPI's distributions carry. */
export function codeSet(extent: "source" | "whole"): BenchmarkSet {
  const whole = extent === "whole";
  return {
    name: `code-${extent}`,
    metrics: [ndcgAt10],
    read: (data, cache) =>
      PACKAGES.filter(({ registry }) => !whole || registry === "pypi").map((one) => {
        const folder = unpack(one, whole, cache);
        return {
          id: `code-${extent}-${one.name}`,
          folder,
          queries: readQueries(one, data, folder),
        };
      }),
  };
}
