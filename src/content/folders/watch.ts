import { setTimeout as sleep } from "node:timers/promises";
import { allFolders, type Folder } from "../../core/indexing/file-rows.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { toAcervoError } from "../../errors.js";
import { FolderWatch } from "../../storage/folder/folder-watch.js";
import { missingWarning } from "./folders.js";
import { indexFolder } from "./index-folder.js";
import { affectedBy, identityOf, isMissing } from "./walk.js";

const TICK_MS = 200;
const AFTER_FAULT_MS = 5000;
/** Systems drop events, and network disks send none, so every file is looked at this often. */
const LOOK_AT_ALL_MS = 60_000;
const WITHOUT_EVENTS_MS = 1000;
const TRUSTED_EVENTS = 2000;

/** Follows one folder, also when it goes missing or another takes its place. */
class Follower {
  #watch: FolderWatch | undefined;
  #identity: string | undefined;
  #lookedAt = 0;
  #missing = false;

  async step(workspace: Workspace, folder: Folder): Promise<void> {
    const wasMissing = this.#missing;
    this.#missing = isMissing(folder);
    if (this.#missing && !wasMissing) workspace.warn(missingWarning(folder.path));
    const identity = identityOf(folder.path);
    if (this.#missing || identity !== this.#identity) this.stop();
    this.#identity = identity;
    if (this.#missing) return;

    this.#watch ??= new FolderWatch(folder.path);
    const watch = this.#watch;
    const touched = await watch.take();
    const due = this.#lookedAt + (watch.reliable ? LOOK_AT_ALL_MS : WITHOUT_EVENTS_MS);
    const all = Date.now() > due || touched.length > TRUSTED_EVENTS;
    if (!all && touched.length === 0) return;
    // A folder that was deleted and made again can have its old identity. Its event bears its name.
    const isTop = (path: string) => folder.path.replaceAll("\\", "/").endsWith(`/${path}`);
    const only = all || touched.some(isTop) ? undefined : new Set(touched.map(affectedBy));
    await indexFolder(workspace, folder, { only, onFolder: (name) => watch.add(name) });
    if (!only) this.#lookedAt = Date.now();
  }

  stop(): void {
    this.#watch?.close();
    this.#watch = undefined;
    this.#lookedAt = 0;
  }
}

async function stepAll(workspace: Workspace, followers: Map<string, Follower>) {
  const folders = (await allFolders(workspace.db)).filter(({ auto }) => auto);
  for (const [id, follower] of followers) {
    if (folders.some((folder) => folder.id === id)) continue;
    follower.stop();
    followers.delete(id);
  }
  const faults: unknown[] = [];
  for (const folder of folders) {
    const follower = followers.get(folder.id) ?? new Follower();
    followers.set(folder.id, follower);
    await follower.step(workspace, folder).catch((error: unknown) => {
      follower.stop();
      faults.push(error);
    });
  }
  if (faults.length > 0) throw faults[0];
}

/** Indexes saved files until the workspace closes. It does not keep the process alive. */
export async function watchFolders(workspace: Workspace): Promise<void> {
  const { signal } = workspace.closing;
  const followers = new Map<string, Follower>();
  let failing = false;
  while (!signal.aborted) {
    try {
      if (workspace.engine.exists()) {
        // In a database, no list of folders changes without the index.
        if (!workspace.engine.database) await workspace.refresh();
        await stepAll(workspace, followers);
      }
      failing = false;
    } catch (error) {
      // Closing ends the calls under way, and that is no fault.
      if (!signal.aborted && !failing) {
        workspace.warn(`Re-indexing is paused. ${toAcervoError(error).message}`);
      }
      failing = true;
    }
    await sleep(failing ? AFTER_FAULT_MS : TICK_MS, undefined, { ref: false });
  }
  for (const follower of followers.values()) follower.stop();
}
