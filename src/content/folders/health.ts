import { join } from "node:path";
import type { Session } from "../../core/access/session.js";
import { type Folder, fileRef, filesOf } from "../../core/indexing/file-rows.js";
import { folderDrift } from "./folder-drift.js";
import { foldersInReach } from "./folder-info.js";
import { indexFolder } from "./index-folder.js";
import { isMissing } from "./walk.js";

interface FileHealth {
  ref: string;
  /** Absolute. */
  path: string;
  state: "changed" | "failed" | "unchunked" | "missing";
  reason?: string;
}

async function healthOf({ workspace }: Session, folder: Folder): Promise<FileHealth[]> {
  const entry = (name: string, state: FileHealth["state"], reason?: string | null) => ({
    ref: fileRef(folder.path, name),
    path: join(folder.path, name),
    state,
    ...(reason && { reason }),
  });
  if (isMissing(folder)) {
    return [entry("", "missing", "The folder is missing. Its files stay searchable.")];
  }
  const { changed, gone } = await folderDrift(workspace, folder);
  const failed = await filesOf(workspace.db, folder)
    .select(["name", "skipped"])
    .where("failed", "=", 1)
    .execute();
  const drifted = new Set([...changed.map(({ name }) => name), ...gone]);
  return [
    ...changed.map(({ name, digest }) =>
      entry(name, digest === undefined ? "unchunked" : "changed"),
    ),
    ...gone.map((name) => entry(name, "changed", "It was deleted, or is now ignored.")),
    ...failed
      .filter(({ name }) => !drifted.has(name))
      .map(({ name, skipped }) => entry(name, "failed", skipped)),
  ];
}

/** The files of indexed folders that search does not see as they are now. */
export async function folderHealth(session: Session): Promise<FileHealth[]> {
  const found: FileHealth[][] = [];
  for (const folder of await foldersInReach(session)) found.push(await healthOf(session, folder));
  return found.flat();
}

/** Reads what changed and what failed again. Returns how many files that mended. */
export async function retryFolders(session: Session): Promise<number> {
  const { workspace } = session;
  let mended = 0;
  for (const folder of await foldersInReach(session)) {
    if (isMissing(folder)) continue;
    await workspace.transact(({ db }) =>
      db
        .updateTable("files")
        .set({ stamp: "", digest: "" })
        .where("folder", "=", folder.id)
        .where("failed", "=", 1)
        .execute(),
    );
    const { indexed, removed } = await indexFolder(workspace, folder);
    mended += indexed + removed;
  }
  return mended;
}
