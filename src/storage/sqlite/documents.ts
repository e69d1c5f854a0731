import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { overLimit } from "../document-faults.js";
import type { Documents } from "../engine.js";
import { entriesOf, linkStatAt, stampAt, stampOf, statAt, unlessAbsent } from "../folder/disk.js";
import { isLinkedSettings, linkAbove, linkRefusal, requireUnlinked } from "../folder/links.js";
import { spellingIn } from "../folder/spelling.js";

/** Finds the path under which a listing shows an entry, if one does. Use it for one batch. */
export function locator(root: string): (path: string) => string | undefined {
  const spell = spellingIn(root);
  return (path) => {
    const entry = path.includes("/") ? linkStatAt(join(root, path)) : statAt(join(root, path));
    const isListed = entry && (!entry.isSymbolicLink() || isLinkedSettings(root, path));
    return isListed && !linkAbove(root, path) ? spell(path) : undefined;
  };
}

export function folderDocuments(root: string): Documents {
  const below = (folder: string): string[] =>
    entriesOf(join(root, folder)).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return below(path);
      return entry.isFile() ? [path] : [];
    });

  return {
    async read(path, maxBytes = Number.POSITIVE_INFINITY) {
      if (isLinkedSettings(root, path)) throw linkRefusal(path);
      const file = unlessAbsent(() => openSync(join(root, path), "r"));
      if (file === undefined) return undefined;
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
    async opening(path, length) {
      const file = unlessAbsent(() => openSync(join(root, path), "r"));
      if (file === undefined) return undefined;
      try {
        const [stats, bytes] = [fstatSync(file), Buffer.alloc(length)];
        return {
          bytes: bytes.subarray(0, readSync(file, bytes)),
          size: stats.size,
          stamp: stampOf(stats),
        };
      } finally {
        closeSync(file);
      }
    },
    stamp: async (path) => stampAt(join(root, path)),
    async list(path) {
      if (path.startsWith("brains")) requireUnlinked(root, path);
      return statAt(join(root, path))?.isFile() ? [path] : below(path);
    },
    async locate(paths) {
      const locate = locator(root);
      return paths.flatMap((path) => locate(path) ?? []);
    },
  };
}
