import { resolve } from "node:path";
import * as z from "zod";
import { listedBrains, readableBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { allFolders, type Folder, filesOf } from "../../core/indexing/file-rows.js";
import { isWithin, realPath } from "../../core/workspace/paths.js";
import { AcervoError } from "../../errors.js";
import type { Database } from "../../storage/tables.js";
import { withHome } from "../../text/home-path.js";
import { identityOf, isMissing, workspaceEntries } from "./walk.js";

export interface FolderInfo {
  /** Absolute. */
  path: string;
  brain: string;
  /** Whether it is indexed again as its files change. */
  auto: boolean;
  /** A missing folder stays searchable as it was last read. */
  state: "ready" | "indexing" | "missing";
  /** How many files are searchable, and how many could not be read. */
  files: number;
  failed: number;
  passages: number;
}

export const pathField = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes("\0"), "must not hold a null character");

export const folderMeant = (session: Session, path: string) =>
  realPath(resolve(session.folder ?? "", withHome(path)));

/** The absolute path of a folder that can be indexed. */
export function requireFolder(session: Session, given: string): string {
  const path = folderMeant(session, given);
  if (identityOf(path) === undefined) {
    const hint = { step: "import", advice: "Give the path of a folder." } as const;
    throw new AcervoError("not_found", `There is no folder ${path}.`, hint);
  }
  if (workspaceEntries(session.workspace.dir).some((own) => isWithin(own, path))) {
    const hint = "Its records and notes are searched already. Give another folder.";
    throw new AcervoError("invalid_input", `${path} is part of the workspace.`, hint);
  }
  return path;
}

/** The folders of the brain that the caller named, or else of every brain in reach. */
export async function foldersInReach(session: Session): Promise<Folder[]> {
  const brains = await (session.brain === undefined ? readableBrains : listedBrains)(session);
  const names = new Set(brains.map(({ name }) => name));
  return (await allFolders(session.workspace.db)).filter(({ brain }) => names.has(brain));
}

/** The indexed folders at a path, of which each brain may have one. */
export async function foldersAt(session: Session, given: string): Promise<[Folder, ...Folder[]]> {
  const path = folderMeant(session, given);
  const all = await foldersInReach(session);
  const [first, ...others] = all.filter((folder) => realPath(folder.path) === path);
  if (first) return [first, ...others];
  const hint = { step: "find-or-create", subject: "folders" } as const;
  throw new AcervoError("not_found", `${path} is not an indexed folder.`, hint);
}

export async function describeFolder(db: Database, folder: Folder): Promise<FolderInfo> {
  const sums = await filesOf(db, folder)
    .select(({ fn }) => [
      fn.countAll<number>().as("all"),
      fn.count<number>("skipped").as("skipped"),
      fn.sum<number | null>("failed").as("failed"),
      fn.sum<number | null>("passages").as("passages"),
    ])
    .executeTakeFirstOrThrow();
  const present = folder.unread ? "indexing" : "ready";
  return {
    path: folder.path,
    brain: folder.brain,
    auto: Boolean(folder.auto),
    state: isMissing(folder) ? "missing" : present,
    files: Number(sums.all) - Number(sums.skipped),
    failed: Number(sums.failed),
    passages: Number(sums.passages),
  };
}

export async function describeFolders(session: Session): Promise<FolderInfo[]> {
  const folders = await foldersInReach(session);
  return Promise.all(folders.map((folder) => describeFolder(session.workspace.db, folder)));
}
