import { type Folder, filesOf } from "../../core/indexing/file-rows.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { isCovered, type WalkOptions, walk } from "./walk.js";

export type Scope = Omit<WalkOptions, "workspace">;

/** Compares a folder's files with the index by their stamps, and reads none of them. */
export async function folderDrift(workspace: Workspace, folder: Folder, scope: Scope = {}) {
  const rows = await filesOf(workspace.db, folder).select(["name", "stamp", "digest"]).execute();
  const known = new Map(rows.map((row) => [row.name, row]));
  const { files, skipped } = walk(folder.path, { ...scope, workspace: workspace.dir });
  const present = new Set(files.map(({ name }) => name));
  return {
    changed: files
      .filter(({ name, stamp }) => known.get(name)?.stamp !== stamp)
      .map((file) => ({ ...file, digest: known.get(file.name)?.digest })),
    gone: [...known.keys()].filter((name) => !present.has(name) && isCovered(scope.only, name)),
    skipped,
  };
}
