// Bundles web/ into dist/web/, with the licences of the libraries that it takes in.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const out = join(root, "dist", "web");

const record = join(root, "node_modules", ".cache", "acervo-web.json");
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs;

/** Bundling the app takes most of a build, and most changes do not touch it. */
function isCurrent() {
  if (!existsSync(record)) return false;
  const times = Object.entries(JSON.parse(readFileSync(record, "utf8")));
  return times.every(([path, time]) => changedAt(path) === time);
}

function recordBuild(inputs, began) {
  const own = inputs.filter((path) => !path.includes("node_modules/"));
  const sources = [...own, "web/index.html", "package-lock.json", "scripts/build-web.js"];
  if (sources.some((path) => changedAt(path) >= began)) return;
  const times = [...sources, "dist/web/index.html"].map((path) => [path, changedAt(path)]);
  save(record, JSON.stringify(Object.fromEntries(times)));
}

/** The app takes its routes from the catalogue of calls, and never loads the features that it names. */
const withoutFeatures = {
  name: "without-features",
  setup: (build) =>
    build.onResolve({ filter: /^\.\./ }, ({ kind, importer }) =>
      kind === "dynamic-import" && importer.startsWith(join(root, "src"))
        ? { external: true, path: "server-only" }
        : undefined,
    ),
};

export async function buildWeb() {
  if (isCurrent()) return;
  const began = Date.now();
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: { app: "web/main.tsx", theme: "web/early-theme.ts", icon: "web/icon.svg" },
    outdir: join(out, "assets"),
    entryNames: "[name]-[hash]",
    publicPath: "/assets",
    plugins: [withoutFeatures],
    loader: { ".woff2": "file", ".svg": "copy" },
    define: { "process.env.NODE_ENV": '"production"' },
    target: ["chrome123", "firefox125", "safari17.5"],
    format: "esm",
    jsx: "automatic",
    bundle: true,
    splitting: true,
    minify: true,
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const outputOf = (entry) =>
    Object.entries(metafile.outputs).find(
      ([, output]) => output.entryPoint === entry || entry in output.inputs,
    );
  const [script, { cssBundle }] = outputOf("web/main.tsx");
  const assets = {
    SCRIPT: script,
    STYLES: cssBundle,
    THEME: outputOf("web/early-theme.ts")[0],
    ICON: outputOf("web/icon.svg")[0],
  };
  const page = readFileSync(join(root, "web", "index.html"), "utf8").replace(
    /%(SCRIPT|STYLES|THEME|ICON)%/g,
    (_, name) => assets[name].replace("dist/web", ""),
  );
  for (const { path, contents } of outputFiles) {
    // The entry's stylesheet already holds those of the lazy chunks.
    if (!path.endsWith(".css") || relative(join(root, cssBundle), path) === "")
      save(path, contents);
  }
  save(join(out, "LICENSES.txt"), licences(Object.keys(metafile.inputs)));
  save(join(out, "index.html"), page);
  recordBuild(Object.keys(metafile.inputs), began);
}

/** Swaps the file in whole, so that a running server never sends half of one. */
function save(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, contents);
  renameSync(`${path}.${process.pid}`, path);
}

function licences(inputs) {
  const folders = inputs.map((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0]);
  return [...new Set(folders.filter(Boolean))].sort().map(licenceOf).join("\n\n");
}

function licenceOf(folder) {
  const read = (name) => readFileSync(join(root, folder, name), "utf8");
  const { name, license } = JSON.parse(read("package.json"));
  const file = readdirSync(join(root, folder)).find((each) => /^(un)?licen[cs]e/i.test(each));
  return `${name}\n\n${file ? read(file) : license}`;
}
