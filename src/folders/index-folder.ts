import { setTimeout as sleep } from "node:timers/promises";
import { indexedChunking } from "../indexing/indexed-chunking.js";
import type { Transaction } from "../storage/engine.js";
import type { Chunking } from "../text/chunking.js";
import { digest } from "../text/digest.js";
import type { Workspace } from "../workspace/workspace.js";
import { allFolders, dropFiles, type FileEntry, type Folder, saveFile } from "./file-rows.js";
import { folderDrift, type Scope } from "./folder-drift.js";
import { hold, isHeld, newHolder, release } from "./folder-lease.js";
import { identityOf, isMissing } from "./walk.js";

/** Files are cut for this long with the write lock free, and then stored together. */
const BATCH_MS = 300;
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

async function entryReader(root: string, chunking: Chunking) {
  const { kindOf, readFile } = await import("./read-file.js");
  const { filePassages } = await import("./file-passages.js");
  return async (file: Drift["changed"][number]): Promise<FileEntry> => {
    const { name, stamp } = file;
    const read = readFile(root, file);
    if ("skipped" in read) return { name, stamp, digest: "", ...read };
    const entry = { name, stamp, digest: digest(read.bytes) };
    if (entry.digest === file.digest) return entry;
    const passages = await filePassages(file, read, chunking);
    if ("skipped" in passages) return { ...entry, ...passages };
    return { ...entry, content: { kind: kindOf(name), at: file.modified, passages } };
  };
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
  const entryOf = await entryReader(folder.path, await indexedChunking(workspace.db));
  const total = changed.length;
  let batch: FileEntry[] = [];
  let deadline = Date.now() + BATCH_MS;
  for (const [index, file] of changed.entries()) {
    batch.push(await entryOf(file));
    if (Date.now() < deadline && index + 1 < total) continue;
    if (workspace.closing.signal.aborted || isMissing(folder)) return result;
    const saved = await whileHeld(async (tx) => {
      for (const entry of batch) await saveFile(tx, folder, entry);
    });
    if (!saved) return result;
    result.indexed += batch.filter((entry) => entry.content).length;
    if (total > QUIET_BELOW) {
      workspace.progress({ task: "Reading files", done: index + 1, total, unit: "items" });
    }
    await new Promise(setImmediate);
    batch = [];
    deadline = Date.now() + BATCH_MS;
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
  if (isMissing(folder)) return nothing;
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

/** Brings every folder with automatic re-indexing up to date. Returns how many files were read. */
export async function indexAutomatic(workspace: Workspace): Promise<number> {
  let indexed = 0;
  for (const folder of await allFolders(workspace.db)) {
    if (folder.auto) indexed += (await indexFolder(workspace, folder)).indexed;
  }
  return indexed;
}
