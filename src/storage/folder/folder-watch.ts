import { type FSWatcher, watch } from "node:fs";
import { platform } from "node:os";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { systemCode } from "../../errors.js";
import { folderOf } from "../layout.js";

/**
 * Collects the paths that change in a set of folders, without keeping the process alive.
 *
 * Linux has a watcher for each folder. macOS and Windows have one for each tree: Windows cannot
 * rename a folder while one below it is watched, and macOS restarts its stream for each watcher.
 */
export class FolderWatch {
  readonly #root: string;
  readonly #trees: string[];
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #folders = new Set<string>();
  #touched = new Set<string>();
  /** False once the system has refused a watch, after which changes may go unreported. */
  reliable = true;

  /** `trees` are the folders whose subfolders may be added, with "" for the root. */
  constructor(root: string, trees = [""]) {
    this.#root = root;
    this.#trees = ["darwin", "win32"].includes(platform()) ? trees : [];
  }

  /** Watches a folder afresh, since another may have taken its place. */
  add(folder: string): void {
    if (!this.reliable) return;
    this.#folders.add(folder);
    const recursive = this.#trees.includes(folder);
    const isCovered = this.#trees.some((tree) => tree === "" || folder.startsWith(`${tree}/`));
    if (isCovered && !recursive) return;
    const earlier = this.#watchers.get(folder);
    try {
      const options = { persistent: false, recursive };
      const watcher = watch(join(this.#root, folder), options, (_event, name) =>
        this.#note(folder, name),
      );
      watcher.on("error", () => this.#touched.add(folder));
      this.#watchers.set(folder, watcher);
    } catch (error) {
      this.#watchers.delete(folder);
      if (systemCode(error) !== "ENOENT") this.reliable = false;
    }
    earlier?.close();
  }

  /** An event has no name if the system lost count of what changed. */
  #note(folder: string, name: string | null): void {
    const below = platform() === "win32" ? name?.replaceAll("\\", "/") : name;
    const path = [folder, below].filter(Boolean).join("/");
    // A tree's watcher also reports on what nobody added, such as .git and node_modules.
    if (!below || this.#folders.has(folderOf(path))) this.#touched.add(path);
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
