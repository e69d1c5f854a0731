import { setTimeout as sleep } from "node:timers/promises";
import { allFolders, dropFiles, type Folder, saveFiles } from "../../core/indexing/file-rows.js";
import { indexedChunking } from "../../core/indexing/indexed-chunking.js";
import { mayIndex } from "../../core/workspace/approvals.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { Transaction } from "../../storage/engine.js";
import { folderDrift, type Scope } from "./folder-drift.js";
import { hold, isHeld, newHolder, release } from "./folder-lease.js";
import { identityOf, isMissing } from "./walk.js";

/** Between batches, for other writers to take the lock. */
const TURN_MS = 6;
const WAIT_MS = 50;
const QUIET_BELOW = 50;

type Drift = Awaited<ReturnType<typeof folderDrift>>;

export interface Indexed {
  /** Files whose new content was cut into passages. */
  indexed: number;
  removed: number;
  /** What the rules on paths left out. */
  skipped: Drift["skipped"];
}

async function store(workspace: Workspace, folder: Folder, drift: Drift, holder: string) {
  const { changed, gone, skipped } = drift;
  const result: Indexed = { indexed: 0, removed: 0, skipped };
  const whileHeld = (work: (tx: Transaction) => Promise<void>) =>
    workspace.transact(async (tx) => {
      const held = (await hold(tx, folder, holder)) === "held";
      if (held) await work(tx);
      return held;
    });
  const job = { root: folder.path, files: changed, chunking: await indexedChunking(workspace.db) };
  const { entryBatches } = await import("./entry-batches.js");
  const total = changed.length;
  let done = 0;
  for await (const batch of entryBatches(job, workspace.progress)) {
    if (workspace.closing.signal.aborted || isMissing(folder)) return result;
    if (!(await whileHeld((tx) => saveFiles(tx, folder, batch)))) return result;
    result.indexed += batch.filter((entry) => entry.content).length;
    done += batch.length;
    if (total > QUIET_BELOW)
      workspace.progress({ task: "Reading files", done, total, unit: "items" });
    if (done < total) await sleep(TURN_MS);
  }
  if (isMissing(folder)) return result;
  await whileHeld(async (tx) => {
    await dropFiles(tx, folder, gone);
    result.removed = gone.length;
    const read = { unread: 0, identity: identityOf(folder.path) ?? "" };
    await tx.db.updateTable("folders").set(read).where("id", "=", folder.id).execute();
  });
  return result;
}

/** Brings the index of a folder up to date. One that is missing keeps what the index has of it. */
export async function indexFolder(
  workspace: Workspace,
  folder: Folder,
  given: Scope = {},
): Promise<Indexed> {
  const nothing = { indexed: 0, removed: 0, skipped: [] };
  const scope = folder.unread ? { ...given, only: undefined } : given;
  if (!mayIndex(workspace, folder.path) || isMissing(folder)) return nothing;
  if (!folder.unread) {
    const { changed, gone, skipped } = await folderDrift(workspace, folder, scope);
    const isSame =
      changed.length + gone.length === 0 && identityOf(folder.path) === folder.identity;
    if (isSame) return { ...nothing, skipped };
  }
  const holder = newHolder();
  for (;;) {
    const lease = await workspace.transact((tx) => hold(tx, folder, holder));
    if (lease === "removed") return nothing;
    if (lease === "held") break;
    await sleep(WAIT_MS);
  }
  try {
    if (isMissing(folder)) return nothing;
    // Whoever held the folder before may have done the work.
    return await store(workspace, folder, await folderDrift(workspace, folder, scope), holder);
  } finally {
    if (!workspace.closing.signal.aborted) {
      await workspace.transact((tx) => release(tx, folder, holder));
    }
  }
}

/** Reads the folders that the index has never finished, unless someone is at it. */
export async function indexUnread(workspace: Workspace): Promise<void> {
  for (const folder of await allFolders(workspace.db)) {
    if (folder.unread && !isHeld(folder)) await indexFolder(workspace, folder);
  }
}

export async function indexFolders(workspace: Workspace): Promise<void> {
  for (const folder of await allFolders(workspace.db)) await indexFolder(workspace, folder);
}

/** Brings every folder with automatic re-indexing up to date. Returns how many files were read. */
export async function indexAutomatic(workspace: Workspace): Promise<number> {
  let indexed = 0;
  for (const folder of await allFolders(workspace.db)) {
    if (folder.auto) indexed += (await indexFolder(workspace, folder)).indexed;
  }
  return indexed;
}
