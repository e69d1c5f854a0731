import { sql } from "kysely";
import { AcervoError } from "../../errors.js";
import type { Look } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import type { Chunking } from "../../text/chunks/chunking.js";
import type { Settings } from "../workspace/settings.js";
import type { Workspace } from "../workspace/workspace.js";
import { DUE, duePath } from "./due.js";
import { adoptChunking, CHUNKING, chunkingIn } from "./indexed-chunking.js";

/** Documents are indexed in batches, so that other writers get their turn in between. */
const BATCH_MS = 100;
/** How many are read together. It follows how long they take, as one may be a long conversation. */
const LARGEST_STEP = 64;
const QUIET_UP_TO = 50;
const UNREAD = "unread";
const PATHS_PER_QUERY = 1000;
/** Present in `meta` once every document has been indexed. */
export const COMPLETE = "complete";

/** Runs `work` in one transaction, in which it can index documents. */
type InBatch = (
  work: (index: (paths: string[]) => Promise<void>) => Promise<void>,
) => Promise<void>;

export const isComplete = async (db: Database) =>
  !!(await db.selectFrom("meta").select("key").where("key", "=", COMPLETE).executeTakeFirst());

const markIncomplete = (db: Database) =>
  db.deleteFrom("meta").where("key", "=", COMPLETE).execute();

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

/** What every call must know of the index before it starts, in one query. */
async function readState(db: Database) {
  const meta = db.selectFrom("meta").select(["key", "value"]);
  const now = new Date().toISOString();
  const rows = await meta
    .where("key", "in", [COMPLETE, CHUNKING])
    .unionAll(
      meta.where("key", ">", DUE.after).where("key", "<", DUE.before).where("value", "<=", now),
    )
    .unionAll(
      db
        .selectFrom("folders")
        .select([sql.lit(UNREAD).as("key"), "id as value"])
        .where("unread", "=", 1),
    )
    .execute();
  const valueAt = (key: string) => rows.find((row) => row.key === key)?.value;
  return {
    isComplete: valueAt(COMPLETE) !== undefined,
    chunking: chunkingIn(valueAt(CHUNKING)),
    due: rows.flatMap(({ key }) => duePath(key) ?? []),
    hasUnread: valueAt(UNREAD) !== undefined,
  };
}

/** Settings are read again only when their file changes, so a server warns once for each edit. */
const warnedOf = new WeakSet<Settings>();

/** Returns whether the settings changed, so that every document must be cut again. */
async function followSettings(workspace: Workspace, indexed: Chunking): Promise<boolean> {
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
  let [done, step] = [0, LARGEST_STEP / 8];
  while (done < total) {
    await inBatch(async (index) => {
      const deadline = Date.now() + BATCH_MS;
      for (let now = Date.now(); done < total && now < deadline; now = Date.now()) {
        await index(paths.slice(done, done + step));
        done += step;
        step =
          Date.now() - now < BATCH_MS / 2 ? Math.min(2 * step, LARGEST_STEP) : Math.ceil(step / 2);
      }
    });
    done = Math.min(done, total);
    if (total > QUIET_UP_TO)
      workspace.progress({ task: "Indexing files", done, total, unit: "items" });
    if (done < total) await new Promise((resolve) => setTimeout(resolve, 6));
  }
}

/** Indexes the documents that changed without the index. Returns how many they were. */
export async function catchUp(workspace: Workspace, look: Look, inBatch: InBatch) {
  const { engine } = workspace;
  // Looking for drift is also what opens the index.
  let drift = await engine.drift(look);
  const state = await readState(workspace.db);
  const isRecut = await followSettings(workspace, state.chunking);
  const complete = state.isComplete && !isRecut;
  if (isRecut || (!complete && look !== "whole")) drift = await engine.drift("whole");
  for (const warning of drift.warnings ?? []) workspace.warn(warning);
  await indexAll(workspace, [...drift.paths, ...state.due], inBatch);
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
  // This is how indexed folders come back after a deleted index or an interrupted first reading.
  const mayHaveUnread = state.hasUnread || isRecut || drift.paths.length > 0;
  if (mayHaveUnread && (await readState(workspace.db)).hasUnread)
    await workspace.upkeep.indexUnread(workspace);
  // No sweep comes between batches, as a moved file leaves in one and returns in another.
  if (drift.paths.length > 0) await workspace.sweep();
  return drift.paths.length;
}
