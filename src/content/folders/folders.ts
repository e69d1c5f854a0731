import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { allFolders, type Folder, filesOf, folderId } from "../../core/indexing/file-rows.js";
import { listPath, readFolderList } from "../../core/indexing/folder-list.js";
import { visibleVectors } from "../../core/indexing/visible-index.js";
import { approveFolder } from "../../core/workspace/approvals.js";
import {
  type Destination,
  importDestination,
  inProjectOf,
  isProject,
} from "../../core/workspace/destination.js";
import { isWithin } from "../../core/workspace/paths.js";
import { projectOf } from "../../core/workspace/project.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import type { Page } from "../records/list.js";
import {
  describeFolder,
  describeFolders,
  type FolderInfo,
  foldersAt,
  foldersInReach,
  pathField,
  requireFolder,
} from "./folder-info.js";
import { indexFolder } from "./index-folder.js";
import type { SkippedPath } from "./walk.js";

export interface IndexedFolder extends FolderInfo {
  /** Files that were new or changed, and files that left the index. */
  indexed: number;
  removed: number;
  skipped: SkippedPath[];
  /** Passages of the whole workspace that still wait for a vector. */
  pending: number;
}

const addInput = z.strictObject({
  path: pathField,
  /** Whether it is indexed again as its files change. True for a new folder, unless given. */
  auto: z.boolean().optional(),
});

export type FolderOptions = Omit<z.input<typeof addInput>, "path">;

async function listChange(workspace: Workspace, brain: string, path: string, auto?: boolean) {
  const { editFolderList } = await import("./folder-list-edit.js");
  const file = listPath(brain);
  const text = await workspace.readText(file);
  // A list that cannot be understood is refused, not overwritten.
  await readFolderList(text, file);
  return workspace.textChange(file, editFolderList(text, path, auto));
}

const folderRow = ({ db }: Workspace, id: string) =>
  db.selectFrom("folders").selectAll().where("id", "=", id).executeTakeFirst();

async function indexAndReport(session: Session, folder: Folder): Promise<IndexedFolder> {
  const { workspace } = session;
  const { indexed, removed, skipped } = await indexFolder(workspace, folder);
  const unread = await filesOf(workspace.db, folder)
    .select(["name as path", "skipped as reason"])
    .where("skipped", "is not", null)
    .$narrowType<{ reason: string }>()
    .execute();
  const now = (await folderRow(workspace, folder.id)) ?? folder;
  const info = await describeFolder(workspace.db, now);
  const { pending } = await visibleVectors(session);
  return { ...info, indexed, removed, skipped: [...skipped, ...unread], pending };
}

/** The project's brain. Giving `auto` for a folder that is indexed already names that folder. */
async function brainFor(session: Session, path: string, auto?: boolean): Promise<Destination> {
  const inReach = auto === undefined ? [] : await foldersInReach(session);
  const [known, another] = inReach.filter((folder) => folder.path === path);
  if (known && !another) return importDestination(session.with({ brain: known.brain }));
  // A project may index another's code, as it would a library's.
  const isInProject = isProject(await projectOf(session));
  return importDestination(isInProject ? session : await inProjectOf(session, path));
}

/** Resolves when the files can be found by keyword. Adding a folder again can change its switch. */
export const addFolder = operation({
  input: addInput,
  access: { onlyPeople: "manage", to: "add a folder" },
  async run(session, input): Promise<IndexedFolder> {
    const { workspace } = session;
    const path = requireFolder(session, input.path);
    const folder = await session.store.write(async ({ store: { db }, save }) => {
      const { brain, setUp } = await brainFor(session, path, input.auto);
      const own = (await allFolders(db)).filter((other) => other.brain === brain.name);
      const same = own.find((other) => other.path === path);
      const overlap = own.find((other) => isWithin(other.path, path) || isWithin(path, other.path));
      if (overlap && !same) {
        throw new AcervoError(
          "conflict",
          `${path} overlaps ${overlap.path}, which the brain "${brain.name}" indexes already.`,
          { step: "remove-folder", advice: "Name another brain, or remove that folder first." },
        );
      }
      const auto = input.auto ?? same?.auto !== 0;
      await save([...setUp, ...(await listChange(workspace, brain.name, path, auto))]);
      const id = folderId(brain.name, path);
      return db.selectFrom("folders").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
    });
    if (workspace.found) approveFolder(workspace.dir, path);
    return indexAndReport(session, folder);
  },
});

export const listFolders = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run(session): Promise<Page<FolderInfo>> {
    const items = await describeFolders(session);
    return { items, total: items.length };
  },
});

export const removeFolder = operation({
  input: z.strictObject({ path: pathField }),
  access: { onlyPeople: "manage", to: "remove a folder" },
  async run(session, { path }): Promise<FolderInfo & { removed: true }> {
    const { workspace } = session;
    const [folder, ...others] = await foldersAt(session, path);
    if (others.length > 0) {
      const brains = [folder, ...others].map(({ brain }) => brain).join(", ");
      const message = `${folder.path} is indexed in several brains: ${brains}.`;
      throw new AcervoError("invalid_input", message, { step: "name-brain" });
    }
    const before = await describeFolder(workspace.db, folder);
    await session.store.write(async ({ save }) =>
      save(await listChange(workspace, folder.brain, folder.path)),
    );
    return { ...before, removed: true };
  },
});

export const missingWarning = (path: string) =>
  `The folder ${path} is missing. Its files stay searchable as they were last read.`;

export const reindexFolders = operation({
  input: z.strictObject({ path: pathField.optional() }),
  access: { onlyPeople: "manage", to: "index a folder again" },
  async run(session, { path }): Promise<Page<IndexedFolder> & { warnings: string[] }> {
    const folders = await (path === undefined ? foldersInReach(session) : foldersAt(session, path));
    const items: IndexedFolder[] = [];
    for (const folder of folders) items.push(await indexAndReport(session, folder));
    const missing = items.filter(({ state }) => state === "missing");
    return { items, total: items.length, warnings: missing.map((one) => missingWarning(one.path)) };
  },
});
