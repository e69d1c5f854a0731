// Bundles src/ into dist/. Run with --clean to drop the output of earlier builds first.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const entryPoints = {
  index: "src/index.ts",
  acervo: "src/cli/main.ts",
  "embed-worker": "src/models/embed-worker.ts",
};

// Every command loads these. Resolving their hundreds of files would triple a cold start.
const inlined = ["@orama/stemmers", "commander", "kysely", "porter2", "yaml", "zod"];

export async function build() {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: root,
    entryPoints,
    outdir: dist,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    write: false,
    external: Object.keys(manifest.dependencies).filter((name) => !inlined.includes(name)),
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  });
  mkdirSync(dist, { recursive: true });
  // Chunks go first and each file is swapped in whole, so a running process never sees half a build.
  const isEntry = (file) =>
    Object.keys(entryPoints).some((name) => file.path === join(dist, `${name}.js`));
  for (const file of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
    const staged = `${file.path}.${process.pid}`;
    writeFileSync(staged, file.contents, { mode: file.text.startsWith("#!") ? 0o755 : 0o644 });
    renameSync(staged, file.path);
  }
  writeFileSync(join(dist, "LICENSES.txt"), inlined.map(licenceOf).join("\n\n"));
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
