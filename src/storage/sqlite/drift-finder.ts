import { join } from "node:path";
import { takeTurns } from "../../take-turns.js";
import type { Look } from "../engine.js";
import { entriesOf, stampAt, stampOf, statAt } from "../folder/disk.js";
import type { FolderPart } from "../folder/folder-part.js";
import { FolderWatch } from "../folder/folder-watch.js";
import { isLinkedSettings, standsIn } from "../folder/links.js";
import { folderOf, isIndexed, isUserPath, pathsBelow, USER_PATHS } from "../layout.js";
import type { Connection } from "./connection.js";
import { locator } from "./documents.js";

const SKIM_PAST = 100;
const ENTRIES_PER_STEP = 200;
/** The system drops events beyond its queue's size (16,384 on Linux) without telling Node. */
const TRUSTED_EVENTS = 2000;

const holdsConversations = (folder: string) => folder.split("/")[2] === "conversations";

interface Findings {
  paths: Set<string>;
  /** Stamps of the folders that were listed, taken before listing them. */
  listed: Map<string, string>;
  /** Symbolic links that stand where a brain, or one of its own folders or files, would. */
  links: Set<string>;
}

/**
 * Finds documents that differ from the index. A long-lived process looks at all of them once and
 * then watches. A short-lived one looks at all of them, though a quick look passes over folders of
 * conversations whose entries are the same.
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
    this.#watch = longLived ? new FolderWatch(root, part.roots) : undefined;
  }

  async find(look: Look): Promise<Findings> {
    const found: Findings = { paths: new Set(), listed: new Map(), links: new Set() };
    const touched = this.#watching ? await this.#watch?.take() : undefined;
    if (
      touched &&
      (look === "quick" || look === "usual") &&
      this.#watch?.reliable &&
      touched.length < TRUSTED_EVENTS
    ) {
      await this.#examine(touched, found);
      return { ...found, listed: new Map() };
    }
    const skims = look === "quick" && !this.#watch && this.#holdsOver(SKIM_PAST);
    const known = new Map(skims ? this.#folderStamps() : []);
    this.#watch?.add("");
    this.#watching = this.#watch !== undefined;
    for (const root of this.#part.roots) await this.#scan(root, known, found, look === "whole");
    const changed = [...found.listed].filter(([folder]) => skims && holdsConversations(folder));
    return { ...found, listed: new Map(changed) };
  }

  async findIn(folder: string): Promise<string[]> {
    const found: Findings = { paths: new Set(), listed: new Map(), links: new Set() };
    await this.#scan(folder, new Map(), found, true);
    return [...found.paths];
  }

  /** Makes the next search for drift look at everything, as what was found did not get indexed. */
  forget(): void {
    this.#watching = false;
  }

  close(): void {
    this.#watch?.close();
  }

  #holdsOver(count: number): boolean {
    return !!this.#index.value("SELECT 1 FROM documents LIMIT 1 OFFSET ?", count);
  }

  #tracks(path: string): boolean {
    return isIndexed(path) && this.#part.holds(path);
  }

  #folderStamps(): [folder: string, stamp: string][] {
    const rows = this.#index.all<{ path: string; stamp: string }>("SELECT * FROM folder_stamps");
    return rows.filter((row) => holdsConversations(row.path)).map((row) => [row.path, row.stamp]);
  }

  async #examine(touched: string[], found: Findings): Promise<void> {
    const locate = locator(this.#root);
    const paths = new Set(touched.filter((path) => !isUserPath(path)));
    for (const path of paths) {
      const parts = path.split("/");
      if (!this.#part.roots.includes(parts[0] ?? "") || parts.some((part) => part.startsWith(".")))
        continue;
      // After a rename that changed only its case, an entry still answers to the old name.
      const actual = locate(path);
      if (actual) paths.add(actual);
      const entry = actual === path ? statAt(join(this.#root, path)) : undefined;
      const stamp = entry?.isFile() ? stampOf(entry) : undefined;
      const indexed = this.#index.value("SELECT stamp FROM documents WHERE path = ?", path);
      if (this.#tracks(path) && indexed !== stamp) found.paths.add(path);
      if (entry?.isDirectory()) await this.#scan(path, new Map(), found);
      else if (!stamp) this.#findGone(path, new Set(), found);
      if (!actual && standsIn(this.#root, path)) found.links.add(path);
    }
  }

  async #scan(
    top: string,
    unchanged: Map<string, string>,
    found: Findings,
    withUsers = false,
  ): Promise<void> {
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
      for (const child of skip ? (children.get(folder) ?? []) : await this.#list(folder, found)) {
        if (withUsers || !isUserPath(child)) queue.push(child);
      }
    }
    this.#findGone(top, present, found, withUsers);
  }

  /** Adds the documents that the index has at or below `top`, in folders other than those present. */
  #findGone(top: string, present: Set<string>, found: Findings, withUsers = false): void {
    for (const folder of this.#indexedFolders(top, withUsers)) {
      if (present.has(folder)) continue;
      for (const path of this.#stampsIn(folder).keys()) found.paths.add(path);
    }
  }

  /** Compares a folder's files with the index, and returns its subfolders. */
  async #list(folder: string, found: Findings): Promise<string[]> {
    if (!isUserPath(folder)) this.#watch?.add(folder);
    const indexed = this.#stampsIn(folder);
    const subfolders: string[] = [];
    for (const [at, entry] of entriesOf(join(this.#root, folder)).entries()) {
      if (this.#watch && at % ENTRIES_PER_STEP === 0) await takeTurns();
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) subfolders.push(path);
      if (entry.isSymbolicLink() && standsIn(this.#root, path)) found.links.add(path);
      const isDocument = entry.isFile() || isLinkedSettings(this.#root, path);
      if (!isDocument || !this.#tracks(path)) continue;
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
  *#indexedFolders(top: string, withUsers: boolean): Generator<string> {
    yield top;
    const { from, before } = pathsBelow(top);
    const sql = "SELECT min(folder) FROM documents WHERE folder > ? AND folder < ?";
    let folder = this.#index.value<string | null>(sql, from, before);
    while (folder) {
      const isPassed: boolean = !withUsers && isUserPath(folder);
      if (!isPassed) yield folder;
      folder = this.#index.value<string | null>(sql, isPassed ? USER_PATHS.before : folder, before);
    }
  }
}
