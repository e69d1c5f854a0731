import { mkdirSync, renameSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync } from "@photostructure/sqlite";
import { AcervoError, systemCode } from "../errors.js";
import type { OnProgress } from "../progress.js";
import { convertModel } from "./convert-model.js";
import { fetchModel } from "./hub.js";
import type { ModelSource } from "./model-source.js";
import { checkPrepared, MANIFEST, preparedFolder, preparedState } from "./prepared-model.js";

const LOCK_POLL_MS = 200;
const SQLITE_BUSY = 5;

/** Leaves an intact prepared model in the cache. Any number of processes may call it at once. */
export async function prepareModel(source: ModelSource, onProgress: OnProgress): Promise<void> {
  if (source.isFolder) {
    const { detail } = preparedState(source);
    const hint = "Give the folder of a sentence-transformers model with safetensors weights.";
    if (detail) throw new AcervoError("configuration", detail, hint);
  }
  const downloads = join(source.home, "download");
  let lock: { close(): void } | undefined;
  try {
    mkdirSync(source.home, { recursive: true });
    lock = await takeLock(join(source.home, "lock"), onProgress);
    if (!isIntact(source)) await rebuild(source, downloads, onProgress);
    remove(downloads);
  } catch (error) {
    if (error instanceof AcervoError) throw error;
    const reason = error instanceof Error ? error.message : String(error);
    const message = `The embedding model ${source.name} could not be prepared: ${reason}.`;
    if (systemCode(error)) {
      const hint = `Check the space and permissions at ${source.home}, or set ACERVO_MODELS_DIR.`;
      throw new AcervoError("configuration", message, hint);
    }
    remove(downloads);
    const hint = "Use an intact BERT or XLM-R sentence-transformers model, or an endpoint.";
    throw new AcervoError("configuration", message, hint);
  } finally {
    lock?.close();
  }
}

async function rebuild(source: ModelSource, downloads: string, onProgress: OnProgress) {
  const prepared = preparedFolder(source);
  const staging = join(source.home, "staging");
  // From here on even a quick check sees the damage, though the download may fail.
  remove(join(prepared, MANIFEST));
  if (!source.isFolder) await fetchModel(source, downloads, onProgress);
  const step = { task: "Preparing the embedding model", total: 1, unit: "items" } as const;
  onProgress({ ...step, done: 0 });
  remove(staging);
  mkdirSync(staging);
  try {
    await convertModel(source.id, source.isFolder ? source.name : downloads, staging);
    remove(prepared);
    renameSync(staging, prepared);
  } finally {
    remove(staging);
  }
  onProgress({ ...step, done: 1 });
}

function isIntact(source: ModelSource): boolean {
  try {
    checkPrepared(source, "full");
    return true;
  } catch {
    return false;
  }
}

/** SQLite's file lock, because the system frees it when its holder is killed. */
async function takeLock(path: string, onProgress: OnProgress): Promise<{ close(): void }> {
  // Nothing is ever written to it, and SQLite would refuse stray bytes.
  if (statSync(path, { throwIfNoEntry: false })?.size) truncateSync(path);
  const database = new DatabaseSync(path);
  const step = { task: "Waiting for the embedding model", total: 1, unit: "items" } as const;
  for (let tries = 0; ; tries++) {
    try {
      database.exec("BEGIN IMMEDIATE");
      if (tries > 0) onProgress({ ...step, done: 1 });
      return database;
    } catch (error) {
      const busy = error instanceof Error && "errcode" in error && error.errcode === SQLITE_BUSY;
      if (!busy) throw error;
    }
    if (tries === 0) onProgress({ ...step, done: 0 });
    await sleep(LOCK_POLL_MS);
  }
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}
