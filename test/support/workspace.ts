import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { open } from "../../dist/index.js";
import { databaseOf, documentAt, onPostgres, rowsHolding } from "./database.js";

/** A folder that lasts as long as the test. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "acervo-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

const filesBelow = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

export function writeFile(folder, path, content, modified?) {
  const file = join(folder, path);
  const document = documentAt(file);
  if (document) document.write(content, modified?.getTime());
  else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    if (modified) utimesSync(file, modified, modified);
  }
  return file;
}

const readBytes = (folder, path) =>
  documentAt(join(folder, path))?.read() ?? readFileSync(join(folder, path));

export const readFile = (folder, path) => readBytes(folder, path).toString();

export function removeFile(folder, path) {
  const document = documentAt(join(folder, path));
  if (document) document.remove();
  else rmSync(join(folder, path), { recursive: true });
}

/** The files below a folder of the workspace, relative to that folder. */
export function listFiles(folder, path) {
  const top = join(folder, path);
  const files = documentAt(top)?.list() ?? filesBelow(top);
  return files.map((file) => relative(top, file)).sort();
}

export const appendFile = (folder, path, text) =>
  writeFile(folder, path, readFile(folder, path) + text);

/** Changes whenever the file is replaced, even by the same bytes. */
export const versionOf = (folder, path) =>
  documentAt(join(folder, path))?.stamp() ?? statSync(join(folder, path)).ino;

/** Whether there is such a file, or a folder. */
export function hasFile(folder, path) {
  const document = documentAt(join(folder, path));
  return document ? document.list().length > 0 : existsSync(join(folder, path));
}

/** The files below a folder, the index included, whose name or bytes hold `text`. */
export function filesHolding(folder, text) {
  return (documentAt(folder) || (onPostgres && !existsSync(folder)) ? [] : filesBelow(folder))
    .filter((file) => file.includes(text) || readFileSync(file).includes(text))
    .concat(rowsHolding(folder, text));
}

export function git(folder, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...identity, ...args], {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
}

export function repository(name = "app") {
  const folder = join(tempFolder(), name);
  mkdirSync(folder);
  git(folder, "init");
  git(folder, "commit", "--allow-empty", "-m", `Start ${folder}`);
  return folder;
}

/** Builds the index again from the documents alone: by deleting it, where it is a file. */
export async function loseIndex(dir) {
  if (!onPostgres) return rmSync(join(dir, ".index"), { recursive: true });
  const acervo = await open({ dir, databaseUrl: databaseOf(dir) });
  await acervo.sync({ rebuild: true });
  await acervo.close();
}

/** Opens a workspace that closes with the test. A new one has vectors only if asked for. */
export async function openWorkspace({ vectors = false, ...options } = {}) {
  const dir = options.dir ?? tempFolder();
  if (!options.dir && !vectors) writeFile(dir, "acervo.yaml", "embeddings:\n  provider: off\n");
  const acervo = await open({ databaseUrl: databaseOf(dir), ...options, dir });
  onTestFinished(() => acervo.close());
  return acervo;
}
