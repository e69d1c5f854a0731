import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { open } from "../../dist/index.js";
import { databaseOf, documentAt, rowsHolding } from "./database.js";

/** A folder that lasts as long as the test. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "acervo-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export function writeFile(folder, path, content) {
  const file = join(folder, path);
  const document = documentAt(file);
  if (document) document.write(content);
  else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  return file;
}

export const readBytes = (folder, path) =>
  documentAt(join(folder, path))?.read() ?? readFileSync(join(folder, path));

export const readFile = (folder, path) => readBytes(folder, path).toString();

export function removeFile(folder, path) {
  const document = documentAt(join(folder, path));
  if (document) document.remove();
  else rmSync(join(folder, path), { recursive: true });
}

/** Whether there is such a file, or a folder. */
export function hasFile(folder, path) {
  const document = documentAt(join(folder, path));
  return document ? document.list().length > 0 : existsSync(join(folder, path));
}

/** The files below a folder, the index included, whose name or bytes hold `text`. */
export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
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
  git(folder, "commit", "--allow-empty", "-m", "Start");
  return folder;
}

/** Opens a workspace that closes with the test. A new one has vectors only if asked for. */
export async function openWorkspace({ vectors = false, ...options } = {}) {
  const dir = options.dir ?? tempFolder();
  if (!options.dir && !vectors) writeFile(dir, "acervo.yaml", "embeddings:\n  provider: off\n");
  const acervo = await open({ databaseUrl: databaseOf(dir), ...options, dir });
  onTestFinished(() => acervo.close());
  return acervo;
}
