// Bundles src/ into dist/. Run with --clean to drop the output of earlier builds first.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import wabt from "wabt";
import { buildReplies } from "./build-replies.js";
import { buildWeb } from "./build-web.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

// Every command loads these. Resolving their hundreds of files would triple a cold start.
// They are development dependencies, but for Kysely and Zod, which the SDK's types import.
// Only the reader of documents loads the first two, of whose packages it needs a small part.
const inlined = [
  "@e965/xlsx",
  "fflate",
  "@huggingface/tokenizers",
  "@orama/stemmers",
  "@secretlint/secretlint-rule-preset-recommend",
  "commander",
  "kysely",
  "porter2",
  "yaml",
  "zod",
];

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  platform: "node",
  target: "node20",
  write: false,
  external: Object.keys(manifest.dependencies).filter((name) => !inlined.includes(name)),
};

/** The SDK and its workers, as ES modules that load only the chunks that a call needs. */
async function bundleLibrary() {
  const entryPoints = {
    index: "src/index.ts",
    "ai-sdk": "src/doors/toolkits/ai-sdk.ts",
    "anthropic-memory": "src/doors/toolkits/anthropic-memory.ts",
    "embed-worker": "src/models/embed-worker.ts",
    "call-worker": "src/calls/heavy/call-worker.ts",
    "document-worker": "src/text/documents/reader/worker.ts",
    "file-worker": "src/content/folders/file-worker.ts",
  };
  const { outputFiles } = await esbuild.build({
    ...common,
    entryPoints,
    splitting: true,
    format: "esm",
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  });
  const isEntry = (file) => basename(file.path, ".js") in entryPoints;
  return outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b));
}

/** esbuild escapes the characters of strings, but not those of regular expressions. */
const asAscii = (code) =>
  code.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** The command line as one script, which src/doors/cli/launch.ts runs from V8's code cache. */
async function bundleCommand() {
  const { outputFiles } = await esbuild.build({
    ...common,
    entryPoints: { cli: "src/doors/cli/main.ts" },
    entryNames: "[name]-[hash]",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    minify: true,
    lineLimit: 200,
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: "(function (module, require, importPackage, bundleUrl) {" },
    footer: { js: "})" },
  });
  const [{ path, text }] = outputFiles;
  const launcher = await esbuild.build({
    ...common,
    entryPoints: { acervo: "src/doors/cli/launch.ts" },
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    define: { BUNDLE: JSON.stringify(basename(path)) },
  });
  // A script from the code cache cannot use import(), so the launcher lends it its own.
  const script = text.replace(/\bimport\((?=")/g, "importPackage(");
  return [{ path, text: asAscii(script) }, ...launcher.outputFiles];
}

async function assembleKernel() {
  const source = readFileSync(join(root, "src/storage/scoring/sign-scan.wat"), "utf8");
  const { buffer } = (await wabt()).parseWat("sign-scan.wat", source).toBinary({});
  writeWhole(join(dist, "sign-scan.wasm"), buffer);
}

/** Of the 70 MB in these packages, text recognition needs 7. */
function copyRecogniser() {
  const files = {
    "tesseract.cjs": "tesseract.js-core/tesseract-core-simd-lstm.js",
    "tesseract.wasm": "tesseract.js-core/tesseract-core-simd-lstm.wasm",
    LICENSE: "tesseract.js-core/LICENSE",
    "eng.traineddata.gz": "@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz",
    "spa.traineddata.gz": "@tesseract.js-data/spa/4.0.0_best_int/spa.traineddata.gz",
  };
  mkdirSync(join(dist, "ocr"), { recursive: true });
  for (const [name, source] of Object.entries(files)) {
    writeWhole(join(dist, "ocr", name), readFileSync(join(root, "node_modules", source)));
  }
}

function writeWhole(path, content, mode = 0o644) {
  writeFileSync(`${path}.${process.pid}`, content, { mode });
  renameSync(`${path}.${process.pid}`, path);
}

export async function build() {
  const bundles = await Promise.all([bundleLibrary(), bundleCommand()]);
  mkdirSync(dist, { recursive: true });
  await assembleKernel();
  copyRecogniser();
  // Entries go last and each file is swapped in whole, so a running process never sees half a build.
  const replies = { path: join(dist, "replies.json"), text: buildReplies(root) };
  for (const file of [replies, ...bundles.flat()]) {
    writeWhole(file.path, file.text, file.text.startsWith("#!") ? 0o755 : 0o644);
  }
  writeFileSync(join(dist, "LICENSES.txt"), inlined.map(licenceOf).join("\n\n"));
  await buildWeb().catch((error) => {
    // A release and CI need everything. Work on the CLI can go on beside a broken screen.
    if (process.argv.includes("--clean") || process.env.CI) throw error;
    console.error(`The web app was not rebuilt. ${error.message}`);
  });
}

function licenceOf(name) {
  const folder = join(root, "node_modules", name);
  const file = existsSync(join(folder, "LICENSE")) ? "LICENSE" : "LICENSE.md";
  return `${name}\n\n${readFileSync(join(folder, file), "utf8")}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.includes("--clean")) rmSync(dist, { recursive: true, force: true });
  await build();
}
