import type { SelectQueryBuilder } from "kysely";
import { AcervoError } from "../../errors.js";
import { ownerOf } from "../../storage/layout.js";
import type { FoundPassage } from "../../storage/passage-index.js";
import type { Database, Tables } from "../../storage/tables.js";
import { personalName } from "../access/brain-owner.js";
import { DEFAULT_BRAIN, readableBrains } from "../access/reach.js";
import type { ScopedStore } from "../access/scoped-store.js";
import type { Session } from "../access/session.js";
import { projectOf } from "../workspace/project.js";
import { type ItemType, itemTypes, type StoredItem } from "./item.js";
import { lifeCycles } from "./life-cycles.js";
import { splitRef } from "./refs.js";

/** Shorter prefixes match by accident too often to edit or delete by. */
const SHORTEST_PREFIX = 3;

/** Some of the items, with no column selected yet. */
export type ItemQuery = SelectQueryBuilder<Tables, "items", object>;

/** Every item, whoever may read it. A call asks `session.store` instead. */
export const unscopedItems = (db: Database): ItemQuery => db.selectFrom("items");

export function toStored(row: { ref: string; data: string }): StoredItem {
  return { ...JSON.parse(row.data), ref: row.ref };
}

const parsed = new WeakMap<FoundPassage["owner"], StoredItem>();

/** The item that a passage is of. It is parsed once for all of them, as a note can have megabytes. */
export function itemOf({ owner }: Pick<FoundPassage, "owner">): StoredItem {
  const item = parsed.get(owner) ?? toStored(owner);
  parsed.set(owner, item);
  return item;
}

export const readItems = async (query: ItemQuery) =>
  (await query.select(["items.ref", "items.data"]).execute()).map(toStored);

/** The rows that `read` finds in the workspace, and then on the device if that is apart from it. */
export async function inEachPart<Row>(
  session: Session,
  read: (store: ScopedStore) => Promise<Row[]>,
): Promise<Row[]> {
  let rows: Row[] = [];
  for (const part of session.workspace.parts) rows = rows.concat(await read(session.storeIn(part)));
  return rows;
}

/** Finds items that the caller may read, wherever they are kept. */
export const findItems = (
  session: Session,
  narrow: (items: ItemQuery) => ItemQuery,
  withHistory = false,
) =>
  inEachPart(session, async (store) =>
    readItems(narrow(await store.items(undefined, { withHistory }))),
  );

async function candidates(
  session: Session,
  id: string,
  types: readonly ItemType[],
  withHistory: boolean,
): Promise<StoredItem[]> {
  const read = (narrow: (query: ItemQuery) => ItemQuery) => findItems(session, narrow, withHistory);
  const refs = types.map((type) => `${type}:${type === "conversation" ? id : id.toLowerCase()}`);
  const exact = await read((query) => query.where("ref", "in", refs));
  // A promotion that was cut short leaves two of a memory, and a second try needs the store's.
  const stored = exact.find((item) => item.type === "memory" && ownerOf(item.brain));
  if (exact.length > 0) return stored ? [stored] : exact;

  const folders = types
    .filter((type) => type === "note" || type === "article")
    .map((type) => lifeCycles[type].folder);
  if (folders.length > 0) {
    const brains = await readableBrains(session);
    const names = folders.flatMap((folder) => [`${folder}/${id}`, `${folder}/${id}.md`]);
    const paths = [
      id,
      ...brains.flatMap((brain) => names.map((name) => `brains/${brain.name}/${name}`)),
    ];
    const notes = await read((query) => query.where("path", "in", paths));
    const found = notes.filter((item) => types.includes(item.type));
    if (found.length > 0) return found;
  }

  // Callers choose conversation ids, so "s1" being the start of "s10" means nothing.
  const prefixes = refs.filter((ref) => !ref.startsWith("conversation:"));
  if (id.length < SHORTEST_PREFIX || prefixes.length === 0) return [];
  return read((query) =>
    query
      .where((eb) => eb.or(prefixes.map((ref) => eb("ref", ">", ref).and("ref", "<", `${ref}~`))))
      .limit(5),
  );
}

/** A note's path or a conversation's id may be in several brains. The caller's own comes first. */
async function nearest(session: Session, items: StoredItem[]): Promise<StoredItem[]> {
  if (new Set(items.map((item) => item.brain)).size < items.length) return items;
  const sameName = new Set(items.map((item) => item.path.split("/").slice(2).join("/"))).size === 1;
  if (!sameName && new Set(items.map((item) => item.ref)).size > 1) return items;
  const own = session.brain ?? (await projectOf(session))?.brains?.[0] ?? DEFAULT_BRAIN;
  const isIn = (name: string) => (item: StoredItem) =>
    item.brain.toLowerCase() === name.toLowerCase();
  const inOwn = items.filter(isIn(items.some(isIn(own)) ? own : personalName(session, own)));
  return inOwn.length > 0 ? inOwn : items;
}

/** The item that a ref names: with or without its type, whole or as a unique prefix. */
export async function findItem(
  session: Session,
  ref: string,
  types: readonly ItemType[] = itemTypes,
): Promise<StoredItem | undefined> {
  const { type, id } = splitRef(ref);
  // A `file:` ref is a path on disk, and is opened there.
  const wanted = types.filter((known) => known !== "file" && known === (type ?? known));
  if (wanted.length === 0) return undefined;
  // An agent may read and cite the chat history. Calls that change an item name their types.
  const withHistory = types === itemTypes && wanted.includes("conversation");
  const found = await candidates(session, id, wanted, withHistory);
  const [item, ...others] = found.length > 1 ? await nearest(session, found) : found;
  if (!item || others.length === 0) return item;
  const matches = [item, ...others].map((match) => `${match.ref} in ${match.brain}`).join(", ");
  throw new AcervoError("invalid_input", `"${ref}" could mean any of ${matches}.`, {
    step: "option",
    subject: "--brain",
    advice: "Give the whole ref, or name the brain.",
  });
}

/**
 * The item that a ref in a file of `brain` names. Unlike a typed ref it is never a prefix, and a
 * conversation is that brain's own, so that a change cannot fall on a namesake of what is gone.
 */
export async function findExactly(
  session: Session,
  ref: string,
  brain: string,
): Promise<StoredItem | undefined> {
  const { type, id } = splitRef(ref);
  const refs = (type ? [type] : itemTypes).map((known) => `${known}:${id}`);
  const items = await findItems(session, (query) => query.where("ref", "in", refs).orderBy("path"));
  return (
    items.find((item) => item.brain === brain) ?? items.find((item) => item.type !== "conversation")
  );
}

export async function requireItem<Type extends ItemType = ItemType>(
  session: Session,
  ref: string,
  wanted?: readonly Type[],
): Promise<StoredItem<Type>> {
  const types = wanted ?? itemTypes;
  const item = await findItem(session, ref, types);
  if (item) return item as StoredItem<Type>;
  if (splitRef(ref).type === "file") {
    throw new AcervoError(
      "invalid_input",
      `${ref} is a file outside the workspace, and Acervo never changes those.`,
      {
        step: "remove-folder",
        advice: "To take it out of search, name it in .acervoignore or remove its folder.",
      },
    );
  }
  const only = types.length === 1 ? types[0] : undefined;
  const other = types === itemTypes ? undefined : await findItem(session, ref);
  if (other) {
    throw new AcervoError(
      "invalid_input",
      `${other.ref} is of type ${other.type}, and this takes: ${types.join(", ")}.`,
      {
        step: "command",
        subject: `${lifeCycles[other.type].folder} --help`,
        advice: "Give a ref of such a type.",
      },
    );
  }
  throw new AcervoError(
    "not_found",
    `There is no ${only ?? "record or source"} "${ref}".`,
    only ? { step: "find", subject: lifeCycles[only].folder } : { step: "search" },
  );
}

/** The store in which a change to this ref must be written. */
export async function storeHolding(session: Session, ref: string, types?: readonly ItemType[]) {
  const { workspace } = session;
  const item = workspace.device === workspace ? undefined : await findItem(session, ref, types);
  return session.storeIn(item ? workspace.holding(item.path) : workspace);
}
