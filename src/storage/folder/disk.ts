import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { systemCode } from "../../errors.js";

/** What `look` returns, or undefined if it finds nothing at its path. */
export function unlessAbsent<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemCode(error) ?? "")) return undefined;
    throw error;
  }
}

export const statAt = (file: string) =>
  unlessAbsent(() => statSync(file, { throwIfNoEntry: false }));

/** Describes a symbolic link itself, and not what it leads to. */
export const linkStatAt = (file: string) =>
  unlessAbsent(() => lstatSync(file, { throwIfNoEntry: false }));

export const isLink = (file: string) => linkStatAt(file)?.isSymbolicLink() === true;

/** A tool can keep a file's size and modification time, but not its change time. */
export function stampOf(stats: Stats): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}:${stats.ino}`;
}

export function stampAt(file: string): string | undefined {
  const stats = statAt(file) ?? linkStatAt(file);
  return stats && stampOf(stats);
}

export const namesIn = (folder: string) => unlessAbsent(() => readdirSync(folder)) ?? [];

/** A folder's entries, without hidden ones. */
export function entriesOf(folder: string): Dirent[] {
  const entries = unlessAbsent(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.filter((entry) => !entry.name.startsWith("."));
}
