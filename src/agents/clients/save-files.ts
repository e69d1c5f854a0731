import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { AcervoError } from "../../errors.js";
import { bytesOf, type ClientFile } from "./client-file.js";

export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

export const isEmptyFolder = (path: string) => existsSync(path) && readdirSync(path).length === 0;

/** Removes the folders above a deleted file for as long as they are empty and not to be kept. */
export function pruneAbove(file: string, isKept: (folder: string) => boolean): void {
  const folder = dirname(file);
  if (!isEmptyFolder(folder) || isKept(folder)) return;
  rmdirSync(folder);
  pruneAbove(folder, isKept);
}

function replace(path: string, bytes: Uint8Array | undefined): void {
  if (!bytes) {
    rmSync(path, { force: true });
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  // Clients keep keys in these files, so the copy is never more readable than the original.
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  const staged = `${path}.acervo-${process.pid}`;
  try {
    writeFileSync(staged, bytes, { flag: "wx", flush: true, mode: mode ?? 0o600 });
    if (mode !== undefined) chmodSync(staged, mode);
    renameSync(staged, path);
  } finally {
    rmSync(staged, { force: true });
  }
}

/** Throws whatever can be known, without writing, to stop a file from being saved. */
export function checkWritable(file: ClientFile): void {
  file.bytes();
  if (file.original) accessSync(file.target, constants.W_OK);
  accessSync(nearestExisting(dirname(file.target)), constants.W_OK);
}

/** Saves all of the files or none. */
export function saveFiles(files: ClientFile[]): void {
  const saved: ClientFile[] = [];
  try {
    for (const file of files) {
      if (bytesOf(file.target)?.toString("latin1") !== file.original?.toString("latin1")) {
        const message = `Another program changed ${file.path} at the same time.`;
        throw new AcervoError("conflict", message, "Try again. Nothing was changed.");
      }
      replace(file.target, file.bytes());
      saved.push(file);
    }
  } catch (error) {
    for (const file of saved) replace(file.target, file.original);
    throw error;
  }
}
