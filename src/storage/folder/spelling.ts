import { join } from "node:path";
import { nameKey } from "../../text/file-names.js";
import { folderOf } from "../layout.js";
import { linkStatAt, namesIn } from "./disk.js";

/** Spellings that a disk which ignores case or normal form would take for this name. */
function otherSpellings(name: string): string[] {
  const spellings = [
    // Windows does not take "ß" for "SS", so one of these changes only plain letters.
    name.replace(/[a-z]/g, (letter) => letter.toUpperCase()),
    name.toUpperCase(),
    name.toLowerCase(),
    name.normalize("NFC"),
    name.normalize("NFD"),
  ];
  return [...new Set(spellings)].filter((other) => other !== name);
}

/**
 * Returns a function that spells a path as the disk does, as far as the path exists. The disks of
 * macOS and Windows open `clients` when the folder is `Clients`. It caches, so use it for one batch.
 */
export function spellingIn(root: string): (path: string) => string {
  const listings = new Map<string, Set<string>>();
  const spelled = new Map<string, string>();

  function nameIn(folder: string, name: string): string {
    const inodeOf = (entry: string) => linkStatAt(join(root, folder, entry))?.ino;
    // Listing a large folder is slow, and needless on a disk that tells these apart.
    if (!listings.has(folder) && otherSpellings(name).every((one) => inodeOf(one) === undefined))
      return name;
    const names = listings.get(folder) ?? new Set(namesIn(join(root, folder)));
    listings.set(folder, names);
    const inode = names.has(name) ? undefined : inodeOf(name);
    if (inode === undefined) return name;
    const entries = [...names];
    return (
      entries.find((entry) => nameKey(entry) === nameKey(name)) ??
      entries.find((entry) => inodeOf(entry) === inode) ??
      name
    );
  }

  return function spell(path: string): string {
    if (!path.includes("/")) return path;
    let result = spelled.get(path);
    if (result === undefined) {
      const folder = spell(folderOf(path));
      result = `${folder}/${nameIn(folder, path.slice(path.lastIndexOf("/") + 1))}`;
      spelled.set(path, result);
    }
    return result;
  };
}
