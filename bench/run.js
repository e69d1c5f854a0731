// Builds the package, bundles bench/NAME/main.ts and runs it: node bench/run.js NAME [ARGUMENTS]
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { build } from "../scripts/build.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const [name = "", ...rest] = process.argv.slice(2);
const entry = join(root, "bench", name, "main.ts");
if (!existsSync(entry)) {
  console.error(
    "Name a benchmark: node bench/run.js quality|weak|split|project-memory|speed|costs|hooks|team|users|folders|relevance|consolidate|communities|explorer|scaling|secrets [ARGUMENTS]",
  );
  process.exit(2);
}

await build();
// Inside the package, "acervo" and its dependencies resolve as they do for a user.
const outfile = join(root, ".bench", `${name}.js`);
await esbuild.build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});
// Bundled source looks for its workers beside itself.
for (const worker of ["call-worker.js", "embed-worker.js", "file-worker.js", "pdf-worker.js"]) {
  writeFileSync(join(root, ".bench", worker), `import "../dist/${worker}";\n`);
}
copyFileSync(join(root, "dist", "sign-scan.wasm"), join(root, ".bench", "sign-scan.wasm"));
process.exit(spawnSync(process.execPath, [outfile, ...rest], { stdio: "inherit" }).status ?? 1);
