import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Look } from "../engine.js";
import { BRAIN_FILE, brainFolder, folderOf, isIndexed, pathsBelow } from "../layout.js";
import type { Connection } from "../sqlite/connection.js";
import { entriesOf, stampAt } from "./documents.js";
import type { FolderPart } from "./folder-part.js";
import { FolderWatch } from "./folder-watch.js";

/** Up to this many documents, looking at each one costs a short-lived command about 20 ms. */
const CHECK_ALL_UP_TO = 3000;
const HURRY_PAST = 100;
/** The system drops events beyond its queue's size (16,384 on Linux) without telling Node. */
const TRUSTED_EVENTS = 2000;

const holdsConversations = (folder: string) => folder.split("/")[2] === "conversations";

interface Findings {
  paths: Set<string>;
  /** Stamps of the folders that were listed, taken before listing them. */
  listed: Map<string, string>;
}

/**
 * Finds documents that differ from the index. A long-lived process looks at all of them once and
 * then watches. A short-lived one looks at all of a small workspace, and in a large one only at
 * folders whose entries changed, which misses nothing but a record or source overwritten in place.
 */
export class DriftFinder {
  readonly #root: string;
  readonly #index: Connection;
  readonly #watch: FolderWatch | undefined;
  readonly #part: FolderPart;
  #watching = false;

  constructor(root: string, index: Connection, longLived: boolean, part: FolderPart) {
    this.#part = part;
    this.#root = root;
    this.#index = index;
    this.#watch = longLived ? new FolderWatch(root) : undefined;
  }

  async find(look: Look): Promise<Findings> {
    const thorough = look === "thorough";
    const found: Findings = { paths: new Set(), listed: new Map() };
    const touched = this.#watching ? await this.#watch?.take() : undefined;
    if (touched && !thorough && this.#watch?.reliable && touched.length < TRUSTED_EVENTS) {
      for (const path of touched) this.#examine(path, found);
      return { paths: found.paths, listed: new Map() };
    }
    const skimmed = this.#skimmed(look);
    const stamps = skimmed ? this.#folderStamps() : [];
    const known = new Map(stamps.filter(([folder]) => skimmed?.(folder)));
    const firstWatch = this.#watch !== undefined && !this.#watching;
    const everything = thorough || firstWatch || (touched?.length ?? 0) >= TRUSTED_EVENTS;
    this.#watch?.add("");
    this.#watching = this.#watch !== undefined;
    for (const root of this.#part.roots) this.#scan(root, everything ? new Map() : known, found);
    if (known.size > 0 && !everything) this.#examineBrainFiles(found);
    const changed = [...found.listed].filter(
      ([folder, stamp]) => skimmed?.(folder) && known.get(folder) !== stamp,
    );
    return { paths: found.paths, listed: new Map(changed) };
  }

  /** Makes the next search for drift look at everything, as what was found did not get indexed. */
  forget(): void {
    this.#watching = false;
  }

  close(): void {
    this.#watch?.close();
  }

  /** Which folders are passed over while their entries stay the same, if any are. */
  #skimmed(look: Look): ((folder: string) => boolean) | undefined {
    const holdsOver = (count: number) =>
      this.#index.value("SELECT 1 FROM documents LIMIT 1 OFFSET ?", count);
    if (holdsOver(CHECK_ALL_UP_TO)) return () => true;
    return look === "hurried" && holdsOver(HURRY_PAST) ? holdsConversations : undefined;
  }

  /** These decide who may read what, so an edit in place must never go unseen. */
  #examineBrainFiles(found: Findings): void {
    for (const { name } of this.#index.all<{ name: string }>("SELECT name FROM brains")) {
      this.#examine(`${brainFolder(name)}/${BRAIN_FILE}`, found);
    }
  }

  #tracks(path: string): boolean {
    return isIndexed(path) && this.#part.holds(path);
  }

  #folderStamps(): [folder: string, stamp: string][] {
    const rows = this.#index.all<{ path: string; stamp: string }>("SELECT * FROM folder_stamps");
    return rows.map((row) => [row.path, row.stamp]);
  }

  #examine(path: string, found: Findings): void {
    const parts = path.split("/");
    if (!this.#part.roots.includes(parts[0] ?? "") || parts.some((part) => part.startsWith(".")))
      return;
    const stamp = stampAt(join(this.#root, path));
    const entry = stamp ? lstatSync(join(this.#root, path), { throwIfNoEntry: false }) : undefined;
    const isFile = entry?.isFile();
    const indexed = this.#index.value("SELECT stamp FROM documents WHERE path = ?", path);
    if (this.#tracks(path) && indexed !== (isFile ? stamp : undefined)) found.paths.add(path);
    if (!entry || entry.isDirectory()) this.#scan(path, new Map(), found);
  }

  #scan(top: string, unchanged: Map<string, string>, found: Findings): void {
    const children = new Map<string, string[]>();
    for (const folder of unchanged.keys()) {
      const siblings = children.get(folderOf(folder)) ?? [];
      siblings.push(folder);
      children.set(folderOf(folder), siblings);
    }
    const present = new Set<string>();
    const queue = [top];
    for (const folder of queue) {
      const stamp = stampAt(join(this.#root, folder));
      if (stamp === undefined) continue;
      present.add(folder);
      const skip = unchanged.get(folder) === stamp;
      if (!skip) found.listed.set(folder, stamp);
      for (const child of skip ? (children.get(folder) ?? []) : this.#list(folder, found)) {
        queue.push(child);
      }
    }
    for (const folder of this.#indexedFolders(top)) {
      if (present.has(folder)) continue;
      for (const path of this.#stampsIn(folder).keys()) found.paths.add(path);
    }
  }

  /** Compares a folder's files with the index, and returns its subfolders. */
  #list(folder: string, found: Findings): string[] {
    this.#watch?.add(folder);
    const indexed = this.#stampsIn(folder);
    const subfolders: string[] = [];
    for (const entry of entriesOf(join(this.#root, folder))) {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) subfolders.push(path);
      if (!entry.isFile() || !this.#tracks(path)) continue;
      if (indexed.get(path) !== stampAt(`${this.#root}/${path}`)) found.paths.add(path);
      indexed.delete(path);
    }
    for (const path of indexed.keys()) found.paths.add(path);
    return subfolders;
  }

  #stampsIn(folder: string): Map<string, string> {
    const sql = "SELECT path, stamp FROM documents WHERE folder = ?";
    const rows = this.#index.all<{ path: string; stamp: string }>(sql, folder);
    return new Map(rows.map((row) => [row.path, row.stamp]));
  }

  /** Steps from one folder to the next, where DISTINCT would visit every document. */
  *#indexedFolders(top: string): Generator<string> {
    yield top;
    const { from, before } = pathsBelow(top);
    const sql = "SELECT min(folder) FROM documents WHERE folder > ? AND folder < ?";
    let folder = this.#index.value<string | null>(sql, from, before);
    while (folder) {
      yield folder;
      folder = this.#index.value<string | null>(sql, folder, before);
    }
  }
}
