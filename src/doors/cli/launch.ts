#!/usr/bin/env node
// Runs the bundled command line with V8's compiled code from an earlier run of the same command.
// Node 20 has no such cache of its own, and compiling is a quarter of a cold search.
// It is built as CommonJS, since starting the loader of ES modules takes 10 ms.

import fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

/** The bundle's file name, which holds a hash of its content. The build defines it. */
declare const BUNDLE: string;

const file = join(__dirname, BUNDLE);
const folder = join(__dirname, "code-cache");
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
// The build leaves only ASCII, which is quicker to read this way and takes half the memory.
const script = new Script(fs.readFileSync(file, "latin1"), { filename: file, cachedData });
const bundle = { exports: {} as typeof import("./main.js") };

function keepCompiledCode(): void {
  const command = words.find((word) => bundle.exports.commandNames.includes(word));
  if (!command || process.exitCode) return;
  const { name: path } = bundle.exports.codePath;
  // A cache keeps the code that it was loaded with, so it grows by each path that is taken.
  const pathMark = path && `${cacheOf(command)}+${path}`;
  if (cachedData && !script.cachedDataRejected && (!pathMark || fs.existsSync(pathMark))) return;
  fs.mkdirSync(folder, { recursive: true });
  fs.accessSync(folder, fs.constants.W_OK);
  const staged = `${cacheOf(command)}.${process.pid}`;
  fs.writeFileSync(staged, script.createCachedData(), { flush: true });
  fs.renameSync(staged, cacheOf(command));
  if (pathMark) fs.writeFileSync(pathMark, "");
}

const importPackage = (name: string) => import(name);
script.runInThisContext()(bundle, require, importPackage, pathToFileURL(__filename).href);
void bundle.exports.main().then(() => ifDiskAllows(keepCompiledCode));
