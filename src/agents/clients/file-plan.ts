import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isWithin, realPath } from "../../core/workspace/paths.js";
import { stateFolder } from "../../text/home-path.js";
import { ClientFile } from "./client-file.js";
import { type Blanks, isObject, type KeyPath } from "./config-format.js";
import {
  checkWritable,
  isEmptyFolder,
  nearestExisting,
  pruneAbove,
  saveFiles,
} from "./save-files.js";

/**
 * The edits of one command. Disconnecting removes whatever it leaves empty, so the folders, files
 * and keys that were empty before connecting are noted in a file of Acervo's own, and kept.
 */
export class FilePlan {
  readonly #files = new Map<string, ClientFile>();
  readonly #project: string | undefined;
  readonly #record = new ClientFile(join(stateFolder(), "empty-before-connect.json"));
  readonly #empty = new Map<string, string>();

  constructor(project: string | undefined) {
    this.#project = project;
    const noted = this.#record.read();
    for (const [key, space] of Object.entries(isObject(noted) ? noted : {})) {
      if (typeof space === "string") this.#empty.set(key, space);
    }
  }

  open(path: string): ClientFile {
    const file = this.#files.get(path) ?? new ClientFile(path);
    this.#files.set(path, file);
    return file;
  }

  put(file: ClientFile, path: KeyPath, value: unknown): void {
    if (file.text === "") this.#empty.set(file.target, "");
    file.edit((format, text) => format.put(text, path, value, this.#blanksOf(file)));
  }

  remove(file: ClientFile, path: KeyPath): void {
    file.edit((format, text) => format.remove(text, path, this.#blanksOf(file)));
    if (file.text === "" && !this.#empty.delete(file.target) && !file.isLink) {
      file.text = undefined;
    }
  }

  check(): void {
    for (const file of this.#changed()) checkWritable(file);
  }

  save(): void {
    const changed = this.#changed();
    const roots = [realPath(homedir()), this.#project];
    for (const { target, original } of changed) {
      const folder = nearestExisting(dirname(target));
      if (!original && !roots.includes(folder) && isEmptyFolder(folder))
        this.#empty.set(folder, "");
    }
    const deleted = changed.filter(({ text }) => text === undefined).map(({ target }) => target);
    const isRoot = (folder: string) => roots.includes(folder);
    const kept = [...this.#empty.keys()].filter((one) =>
      deleted.some((file) => isWithin(one, file)),
    );
    this.#record.text = this.#recordText();
    const record = this.#record.changed ? [this.#record] : [];
    saveFiles([...changed, ...record]);
    for (const file of deleted) pruneAbove(file, (one) => isRoot(one) || kept.includes(one));
    for (const folder of kept.filter(isEmptyFolder)) this.#empty.delete(folder);
    this.#settleRecord(isRoot);
  }

  /** Which folders are empty again is known only once the files are gone. */
  #settleRecord(isRoot: (folder: string) => boolean): void {
    const record = new ClientFile(this.#record.path);
    record.text = this.#recordText();
    if (record.changed) saveFiles([record]);
    if (record.text !== undefined || !this.#record.original) return;
    const named = process.env.XDG_STATE_HOME && realPath(resolve(stateFolder(), ".."));
    pruneAbove(record.target, (folder) => folder === named || isRoot(folder));
  }

  #recordText(): string | undefined {
    if (this.#empty.size === 0) return undefined;
    return `${JSON.stringify(Object.fromEntries(this.#empty), null, 2)}\n`;
  }

  #changed(): ClientFile[] {
    return [...this.#files.values()].filter((file) => file.changed);
  }

  #blanksOf(file: ClientFile): Blanks {
    const keyOf = (path: KeyPath) => `${file.target}#${path.join(".")}`;
    return {
      keep: (path, space) => this.#empty.set(keyOf(path), space),
      take: (path) => {
        const space = this.#empty.get(keyOf(path));
        this.#empty.delete(keyOf(path));
        return space;
      },
    };
  }
}
