#!/usr/bin/env node
// Runs the bundled command line with V8's compiled code from an earlier run of the same command.
// Node 20 has no such cache of its own, and compiling is a quarter of a cold search.

/** The bundle's file name, which holds a hash of its content. The build defines it. */
declare const BUNDLE: string;

// Importing these would also load all that they export lazily, such as streams.
const fs = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { join } = process.getBuiltinModule("node:path");
const { Script } = process.getBuiltinModule("node:vm");

const file = join(import.meta.dirname, BUNDLE);
const folder = join(import.meta.dirname, "code-cache");
// V8 tells one source from another by length alone, so the name has to carry the hash.
const cacheOf = (command: string) =>
  join(folder, `${BUNDLE}-${process.arch}-${process.version}-${command}`);

/** The cache only saves time, so a folder that is read-only or full is no failure. */
function ifDiskAllows<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return undefined;
    throw error;
  }
}

const words = process.argv.slice(2).filter((word) => /^[a-z]{1,20}$/.test(word));
const cache = words.map(cacheOf).find((path) => fs.existsSync(path));
const cachedData = cache ? ifDiskAllows(() => fs.readFileSync(cache)) : undefined;
const source = `(function (module, require, importPackage, bundleUrl) {${fs.readFileSync(file, "utf8")}\n})`;
const script = new Script(source, { filename: file, cachedData });

const bundle = { exports: {} as typeof import("./main.js") };
const importPackage = (name: string) => import(name);
script.runInThisContext()(bundle, createRequire(file), importPackage, import.meta.url);
await bundle.exports.main();

const command = words.find((word) => bundle.exports.commandNames.includes(word));
const { name: path } = bundle.exports.codePath;
// A cache keeps the code that it was loaded with, so it grows by each path that is taken.
const pathMark = command && path && `${cacheOf(command)}+${path}`;
const isStale = !cachedData || script.cachedDataRejected || (pathMark && !fs.existsSync(pathMark));
if (command && !process.exitCode && isStale) {
  ifDiskAllows(() => {
    fs.mkdirSync(folder, { recursive: true });
    fs.accessSync(folder, fs.constants.W_OK);
    const staged = `${cacheOf(command)}.${process.pid}`;
    fs.writeFileSync(staged, script.createCachedData(), { flush: true });
    fs.renameSync(staged, cacheOf(command));
    if (pathMark) fs.writeFileSync(pathMark, "");
  });
}
