import {
  closeSync,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  type Stats,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { systemCode } from "../../errors.js";
import { overLimit } from "../document-faults.js";
import type { Documents } from "../engine.js";

function isAbsent(error: unknown): boolean {
  return ["ENOENT", "ENOTDIR"].includes(systemCode(error) ?? "");
}

/** A tool can keep a file's size and modification time, but not its change time. */
function stampOf(stats: Stats): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}`;
}

function statAt(file: string, stat = statSync): Stats | undefined {
  try {
    return stat(file, { throwIfNoEntry: false });
  } catch (error) {
    if (isAbsent(error)) return undefined;
    throw error;
  }
}

export const isLink = (file: string) => statAt(file, lstatSync)?.isSymbolicLink() === true;

export function stampAt(file: string): string | undefined {
  const stats = statAt(file);
  return stats && stampOf(stats);
}

/** A folder's files and folders, without hidden ones and symbolic links. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(
      (entry) => !entry.name.startsWith(".") && (entry.isFile() || entry.isDirectory()),
    );
  } catch (error) {
    if (isAbsent(error)) return [];
    throw error;
  }
}

export function folderDocuments(root: string): Documents {
  const below = (folder: string): string[] =>
    entriesOf(join(root, folder)).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? below(path) : [path];
    });

  return {
    async read(path, maxBytes = Number.POSITIVE_INFINITY) {
      let file: number;
      try {
        file = openSync(join(root, path), "r");
      } catch (error) {
        if (isAbsent(error)) return undefined;
        throw error;
      }
      try {
        const stats = fstatSync(file);
        if (!stats.isFile()) return undefined;
        if (stats.size > maxBytes) throw overLimit(stats.size, maxBytes);
        return {
          bytes: readFileSync(file),
          stamp: stampOf(stats),
          modified: Math.floor(stats.mtimeMs),
        };
      } finally {
        closeSync(file);
      }
    },
    stamp: async (path) => stampAt(join(root, path)),
    list: async (path) => (statAt(join(root, path))?.isFile() ? [path] : below(path)),
  };
}
