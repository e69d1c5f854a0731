import { join, posix, sep } from "node:path";
import type { Transaction } from "../../storage/engine.js";
import { brainFolder } from "../../storage/layout.js";
import type { NewPassage, PassageOwner } from "../../storage/passage-index.js";
import type { Database, Tables } from "../../storage/tables.js";
import { digest } from "../../text/digest.js";
import type { StoredItem } from "../items/item.js";
import { reviseGraph } from "./graph-rows.js";

/** One of a brain's indexed folders. */
export type Folder = Tables["folders"];

/** What the index is to hold of one file. */
export interface FileEntry {
  name: string;
  stamp: string;
  digest: string;
  /** Why it has no passages, and whether that is a fault. */
  skipped?: string | undefined;
  failed?: boolean | undefined;
  content?: { kind: string; at: number; passages: NewPassage[] } | undefined;
}

export const folderId = (brain: string, path: string) => digest(`${brain}\0${path}`);

export const fileRef = (folder: string, name: string) =>
  `file:${join(folder, name).replaceAll(sep, "/")}`;

/** Nothing is at this path. It is the item's key, since two brains may index one file. */
const itemPath = ({ id, brain }: Folder, name: string) =>
  `${brainFolder(brain)}/folders/${id}/${name}`;

export const allFolders = (db: Database) =>
  db.selectFrom("folders").selectAll().orderBy("path").orderBy("brain").execute();

export const filesOf = (db: Database, folder: Folder) =>
  db.selectFrom("files").where("folder", "=", folder.id);

function itemRow(folder: Folder, name: string, kind: string, at: number) {
  const time = new Date(at).toISOString();
  const shared = {
    ref: fileRef(folder.path, name),
    type: "file",
    kind,
    brain: folder.brain,
    title: name,
    status: "confirmed",
    author: "",
    path: itemPath(folder, name),
    category: name.includes("/") ? posix.dirname(name) : "",
  } as const;
  const lists = { evidence: [], tags: [], links: [], decisions: [] };
  const dates = { at: time, created: time, updated: time };
  const item: StoredItem = { ...shared, ...lists, ...dates, text: "", folder: folder.path };
  return {
    ...shared,
    ...{ claim: shared.path, clash: 0, inForce: 1, pinned: 0, at, created: at, validFrom: at },
    ...{ gist: "", titledGist: "", fingerprint: "", data: JSON.stringify(item) },
  };
}

async function dropItems(tx: Transaction, folder: Folder, names: string[]): Promise<void> {
  const ids: number[] = [];
  for (const name of names) {
    const row = await tx.db
      .deleteFrom("items")
      .where("path", "=", itemPath(folder, name))
      .returning("id")
      .executeTakeFirst();
    if (row) ids.push(row.id);
  }
  if (ids.length === 0) return;
  await tx.passages.remove(ids);
  await reviseGraph(tx);
  tx.scrub();
}

/** An entry with neither content nor a reason is a file whose bytes are as they were. */
async function saveRows(tx: Transaction, folder: Folder, entry: FileEntry) {
  const { name, stamp, content, skipped } = entry;
  let owner: PassageOwner | undefined;
  if (content) {
    const row = itemRow(folder, name, content.kind, content.at);
    const { id } = await tx.db
      .insertInto("items")
      .values(row)
      .onConflict((on) => on.column("path").doUpdateSet(row))
      .returning("id")
      .executeTakeFirstOrThrow();
    owner = { id, path: row.path, brain: folder.brain, inForce: true, isFile: true };
  } else if (skipped) await dropItems(tx, folder, [name]);
  const row = {
    stamp,
    digest: entry.digest,
    skipped: skipped ?? null,
    failed: Number(entry.failed ?? false),
    passages: content?.passages.length ?? 0,
  };
  const changes = content || skipped ? row : { stamp };
  await tx.db
    .insertInto("files")
    .values({ folder: folder.id, name, ...row })
    .onConflict((on) => on.columns(["folder", "name"]).doUpdateSet(changes))
    .execute();
  return owner;
}

export async function saveFiles(tx: Transaction, folder: Folder, entries: FileEntry[]) {
  await reviseGraph(tx);
  // The rows all go first: one written between passages makes the text index flush its buffer.
  const owners: (PassageOwner | undefined)[] = [];
  for (const entry of entries) owners.push(await saveRows(tx, folder, entry));
  for (const [index, { content }] of entries.entries()) {
    const owner = owners[index];
    if (owner && content && (await tx.passages.replace(owner, content.passages))) tx.scrub();
  }
}

export async function dropFiles(tx: Transaction, folder: Folder, names: string[]): Promise<void> {
  await dropItems(tx, folder, names);
  for (const name of names) {
    await tx.db
      .deleteFrom("files")
      .where("folder", "=", folder.id)
      .where("name", "=", name)
      .execute();
  }
}

/** Makes the index know these folders of a brain and no others. A new one waits to be read. */
export async function adoptFolders(tx: Transaction, brain: string, list: Map<string, boolean>) {
  for (const folder of await allFolders(tx.db)) {
    if (folder.brain !== brain || list.has(folder.path)) continue;
    const files = await filesOf(tx.db, folder).select("name").execute();
    await dropFiles(
      tx,
      folder,
      files.map(({ name }) => name),
    );
    await tx.db.deleteFrom("folders").where("id", "=", folder.id).execute();
  }
  for (const [path, on] of list) {
    const auto = Number(on);
    const fresh = { unread: 1, identity: "", holder: "", heldUntil: 0 };
    await tx.db
      .insertInto("folders")
      .values({ id: folderId(brain, path), brain, path, auto, ...fresh })
      .onConflict((on) => on.column("id").doUpdateSet({ auto }))
      .execute();
  }
}
