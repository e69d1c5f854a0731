// Installs Acervo outside the checkout, as a user would, and tries each of its doors.
//
//   --node PATH   run it with another Node than the one that installs it
//   --git         install the last commit from a git URL, in place of a tarball
//
// Packing rebuilds dist/ from nothing, so run no tests meanwhile.
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { checks } from "./package/checks.js";

const root = resolve(fileURLToPath(new URL("..", import.meta.url)));
const { values: options } = parseArgs({
  options: { node: { type: "string", default: process.execPath }, git: { type: "boolean" } },
});

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--loglevel=error"], { cwd, stdio: ["ignore", "ignore", 2] });

function megabytes(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true });
  const sizes = files
    .filter((file) => file.isFile())
    .map((file) => lstatSync(join(file.parentPath, file.name)).size);
  return (sizes.reduce((sum, size) => sum + size, 0) / 1e6).toFixed(1);
}

function pack(folder) {
  mkdirSync(folder);
  npm(root, "pack", "--pack-destination", folder);
  console.log(`The tarball is ${megabytes(folder)} MB.`);
  return join(folder, readdirSync(folder)[0]);
}

function install(scratch) {
  const project = join(scratch, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
  // From git, the package is built by its `prepare` script.
  const source = options.git
    ? [`git+${pathToFileURL(root)}`]
    : [pack(join(scratch, "packed")), "--ignore-scripts"];
  npm(project, "install", ...source, "--no-audit", "--no-fund", "--prefer-offline");
  const modules = join(project, "node_modules");
  const own = megabytes(join(modules, "acervo"));
  console.log(`Installed, it is ${megabytes(modules)} MB, of which ${own} MB is Acervo's own.`);
  return project;
}

/** A workspace of its own, and none of the developer's settings but where the models are. */
function environment(scratch, node) {
  const kept = Object.entries(process.env).filter(([name]) => !/^ACERVO_(?!MODELS_)/.test(name));
  return {
    ...Object.fromEntries(kept),
    PATH: `${dirname(node)}:${process.env.PATH}`,
    ACERVO_DIR: join(scratch, "workspace"),
  };
}

const scratch = mkdtempSync(join(tmpdir(), "acervo-package-"));
try {
  const node = resolve(options.node);
  const installed = { project: install(scratch), node, env: environment(scratch, node) };
  for (const [name, check] of Object.entries(checks)) {
    try {
      await check(installed);
      console.log(`ok      ${name}`);
    } catch (error) {
      console.error(`FAILED  ${name}\n${error.message}\n${error.stdout ?? ""}`);
      process.exitCode = 1;
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
