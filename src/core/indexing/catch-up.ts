import { AcervoError } from "../../errors.js";
import type { Look, Transaction } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import type { Settings } from "../workspace/settings.js";
import type { Workspace } from "../workspace/workspace.js";
import { duePaths } from "./due.js";
import { adoptChunking, indexedChunking } from "./indexed-chunking.js";

/** Documents are indexed in batches, so that other writers get their turn in between. */
const BATCH_MS = 500;
const BATCH_STEP = 50;
const PATHS_PER_QUERY = 1000;
/** Present in `meta` once every document has been indexed, and absent during a rebuild. */
export const COMPLETE = "complete";

/** Runs `work` in one transaction, in which it can index documents. */
type InBatch = (
  work: (index: (paths: string[]) => Promise<void>) => Promise<void>,
) => Promise<void>;

export const isComplete = async (db: Database) =>
  !!(await db.selectFrom("meta").select("key").where("key", "=", COMPLETE).executeTakeFirst());

const markIncomplete = (db: Database) =>
  db.deleteFrom("meta").where("key", "=", COMPLETE).execute();

/** Vectors stay cached. */
export async function emptyIndex({ db, passages }: Transaction): Promise<void> {
  await passages.clear();
  const tables = ["folders", "documents", "brains", "items", "labels", "links", "files"] as const;
  for (const table of [...tables, "statements", "relations"] as const)
    await db.deleteFrom(table).execute();
  await markIncomplete(db);
}

/** Those of these documents that are not as the index last read them. */
export async function changedAmong({ db, engine }: Workspace, paths: string[]): Promise<string[]> {
  const unique = [...new Set(paths)];
  const changed: string[] = [];
  for (let done = 0; done < unique.length; done += PATHS_PER_QUERY) {
    const some = unique.slice(done, done + PATHS_PER_QUERY);
    const known = db.selectFrom("documents").select(["path", "stamp"]).where("path", "in", some);
    const stamps = new Map((await known.execute()).map(({ path, stamp }) => [path, stamp]));
    for (const path of some) {
      if (stamps.get(path) !== (await engine.documents.stamp(path))) changed.push(path);
    }
  }
  return changed;
}

/** Settings are read again only when their file changes, so a server warns once for each edit. */
const warnedOf = new WeakSet<Settings>();

/** Returns whether the settings changed, so that every document must be cut again. */
async function followSettings(workspace: Workspace): Promise<boolean> {
  let settings: Settings;
  try {
    settings = await workspace.settings();
  } catch (error) {
    // Whatever needs the settings reports their fault. `config set` must still run to mend it.
    if (error instanceof AcervoError) return false;
    throw error;
  }
  const { chunking, warnings } = settings;
  if (!warnedOf.has(settings)) for (const warning of warnings) workspace.warn(warning);
  warnedOf.add(settings);
  if (!chunking) return false;
  const indexed = await indexedChunking(workspace.db);
  if (JSON.stringify(chunking) === JSON.stringify(indexed)) return false;
  await workspace.transact(async (tx) => {
    await adoptChunking(tx, chunking);
    await markIncomplete(tx.db);
  });
  return true;
}

export async function indexAll(
  workspace: Workspace,
  paths: string[],
  inBatch: InBatch,
): Promise<void> {
  const total = paths.length;
  let done = 0;
  while (done < total) {
    await inBatch(async (index) => {
      const deadline = Date.now() + BATCH_MS;
      for (; done < total && Date.now() < deadline; done += BATCH_STEP) {
        await index(paths.slice(done, done + BATCH_STEP));
      }
    });
    done = Math.min(done, total);
    if (total > BATCH_STEP)
      workspace.progress({ task: "Indexing files", done, total, unit: "items" });
    if (done < total) await new Promise((resolve) => setTimeout(resolve, 6));
  }
}

/** This is how indexed folders come back after a deleted index or an interrupted first reading. */
async function readNewFolders(workspace: Workspace): Promise<void> {
  const unread = workspace.db.selectFrom("folders").select("id").where("unread", "=", 1);
  if (await unread.executeTakeFirst()) await workspace.upkeep.indexUnread(workspace);
}

/** Indexes the documents that changed without the index. Returns how many they were. */
export async function catchUp(workspace: Workspace, look: Look, inBatch: InBatch) {
  const { engine } = workspace;
  // Looking for drift is also what opens the index.
  let drift = await engine.drift(look);
  if (await followSettings(workspace)) drift = await engine.drift("thorough");
  const complete = await isComplete(workspace.db);
  if (!complete && look !== "thorough") drift = await engine.drift("thorough");
  for (const warning of drift.warnings ?? []) workspace.warn(warning);
  await indexAll(workspace, [...drift.paths, ...(await duePaths(workspace.db))], inBatch);
  await drift.settle(workspace.lockWaitMs);
  if (!complete) {
    await workspace.transact((tx) =>
      tx.db
        .insertInto("meta")
        .values({ key: COMPLETE, value: "" })
        .onConflict((on) => on.doNothing())
        .execute(),
    );
  }
  await readNewFolders(workspace);
  // No sweep comes between batches, as a moved file leaves in one and returns in another.
  if (drift.paths.length > 0) await workspace.sweep();
  return drift.paths.length;
}
