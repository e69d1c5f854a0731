import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { systemCode } from "../../errors.js";

/** Collects the paths that change in a set of folders, without keeping the process alive. */
export class FolderWatch {
  readonly #root: string;
  readonly #watchers = new Map<string, FSWatcher>();
  #touched = new Set<string>();
  /** False once the system has refused a watch, after which changes may go unreported. */
  reliable = true;

  constructor(root: string) {
    this.#root = root;
  }

  /** Watches a folder afresh, since another may have taken its place. */
  add(folder: string): void {
    if (!this.reliable) return;
    const earlier = this.#watchers.get(folder);
    try {
      const watcher = watch(join(this.#root, folder), { persistent: false }, (_event, name) => {
        this.#touched.add([folder, name].filter(Boolean).join("/"));
      });
      watcher.on("error", () => this.#touched.add(folder));
      this.#watchers.set(folder, watcher);
    } catch (error) {
      this.#watchers.delete(folder);
      if (systemCode(error) !== "ENOENT") this.reliable = false;
    }
    earlier?.close();
  }

  /** The paths touched since the last call. */
  async take(): Promise<string[]> {
    // Two turns of the event loop include one poll, which delivers events that are already queued.
    await nextTurn();
    await nextTurn();
    const touched = [...this.#touched];
    this.#touched = new Set();
    return touched;
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }
}
