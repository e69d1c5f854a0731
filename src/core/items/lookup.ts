import type { ExpressionBuilder } from "kysely";
import { AcervoError } from "../../errors.js";
import { ownerOf } from "../../storage/layout.js";
import type { Database, Tables } from "../../storage/tables.js";
import { nameKey } from "../../text/file-names.js";
import { personalName } from "../access/brain-owner.js";
import { historyInReach } from "../access/history-scope.js";
import { DEFAULT_BRAIN, hiddenBrains, readableBrains } from "../access/reach.js";
import { agentAuthor, isVisitor, type Session } from "../access/session.js";
import { storeScope } from "../access/store-scope.js";
import { projectOf } from "../workspace/project.js";
import type { Workspace } from "../workspace/workspace.js";
import { type ItemType, itemTypes, type StoredItem } from "./item.js";
import { lifeCycles } from "./life-cycles.js";
import { splitRef } from "./refs.js";

/** Shorter prefixes match by accident too often to edit or delete by. */
const SHORTEST_PREFIX = 3;

export const selectItems = (db: Database) =>
  db.selectFrom("items").select(["items.ref", "items.data"]);

export function toStored(row: { ref: string; data: string }): StoredItem {
  return { ...JSON.parse(row.data), ref: row.ref };
}

export async function itemAt(db: Database, path: string): Promise<StoredItem> {
  const exact = await selectItems(db).where("path", "=", path).executeTakeFirst();
  if (exact) return toStored(exact);
  // On a disk that ignores case, what was written to clients/ is indexed under Clients/.
  const paths = (await db.selectFrom("items").select("path").execute()).map((row) => row.path);
  const spelled = paths.find((one) => nameKey(one) === nameKey(path)) ?? path;
  return toStored(await selectItems(db).where("path", "=", spelled).executeTakeFirstOrThrow());
}

/** What another agent proposed stays unread until a person has let it in, as do drafts. */
export function visibleTo(session: Session) {
  const { agent } = session;
  return (eb: ExpressionBuilder<Tables, "items">) =>
    agent === undefined
      ? eb.and([])
      : eb.or([
          eb("items.status", "not in", ["proposed", "rejected", "draft", "unsettled"]),
          eb("items.author", "=", agentAuthor(agent, session.member)).and(
            "items.status",
            "!=",
            "unsettled",
          ),
        ]);
}

/** Every item that the caller may read. */
export async function readableItems(
  session: Session,
  withHistory = false,
  part = session.workspace,
) {
  let query = selectItems(part.db).where(visibleTo(session));
  // No brain's name has a colon, and that of every store and history partition does.
  if (isVisitor(session)) query = query.where("items.brain", "not like", "%:%");
  const hidden = session.agent === undefined ? await hiddenBrains(session) : [];
  if (hidden.length > 0) query = query.where("items.brain", "not in", hidden);
  // The rows that hold entities' descriptions are no items.
  if (session.agent === undefined) return { query: query.where("items.type", "!=", "entities") };
  const brains = (await readableBrains(session)).map((brain) => brain.name);
  if (withHistory) brains.push(...(await historyInReach(session)));
  const own = await storeScope(session);
  // The expression keeps the planner from walking a whole brain instead of using the ref's index.
  const readable = (eb: ExpressionBuilder<Tables, "items">) =>
    eb.or([eb(eb.fn("trim", ["items.brain"]), "in", brains), ...(own ? [own(eb)] : [])]);
  return { query: query.where(readable) };
}

/** The rows that `read` finds in the workspace, and then on the device if that is apart from it. */
export async function inEachPart<Row>(
  { workspace }: Session,
  read: (part: Workspace) => Promise<Row[]>,
): Promise<Row[]> {
  let rows: Row[] = [];
  for (const part of workspace.parts) rows = rows.concat(await read(part));
  return rows;
}

type ItemQuery = Awaited<ReturnType<typeof readableItems>>["query"];

/** Runs a query on the items that the caller may read, wherever they are kept. */
export function readableRows<Row>(
  session: Session,
  narrow: (query: ItemQuery) => { execute(): Promise<Row[]> },
  withHistory = false,
): Promise<Row[]> {
  return inEachPart(session, async (part) =>
    narrow((await readableItems(session, withHistory, part)).query).execute(),
  );
}

async function candidates(
  session: Session,
  id: string,
  types: readonly ItemType[],
  withHistory: boolean,
): Promise<StoredItem[]> {
  const read = async (narrow: (query: ItemQuery) => ItemQuery) =>
    (await readableRows(session, narrow, withHistory)).map(toStored);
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
  throw new AcervoError(
    "invalid_input",
    `"${ref}" could mean any of ${matches}.`,
    "Give the whole ref, or name the brain with --brain.",
  );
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
  const rows = await readableRows(session, (query) =>
    query.where("ref", "in", refs).orderBy("path"),
  );
  const items = rows.map(toStored);
  return (
    items.find((item) => item.brain === brain) ?? items.find((item) => item.type !== "conversation")
  );
}

export async function requireItem(
  session: Session,
  ref: string,
  types: readonly ItemType[] = itemTypes,
): Promise<StoredItem> {
  const item = await findItem(session, ref, types);
  if (item) return item;
  if (splitRef(ref).type === "file") {
    throw new AcervoError(
      "invalid_input",
      `${ref} is a file outside the workspace, and Acervo never changes those.`,
      "To take it out of search, name it in .acervoignore or use `acervo folders remove`.",
    );
  }
  const only = types.length === 1 ? types[0] : undefined;
  const other = types === itemTypes ? undefined : await findItem(session, ref);
  if (other) {
    throw new AcervoError(
      "invalid_input",
      `${other.ref} is of type ${other.type}, and this takes: ${types.join(", ")}.`,
      `See \`acervo ${lifeCycles[other.type].folder} --help\`.`,
    );
  }
  throw new AcervoError(
    "not_found",
    `There is no ${only ?? "record or source"} "${ref}".`,
    `Find its ref with \`acervo ${only ? `${lifeCycles[only].folder} list` : "search"}\`.`,
  );
}

/** The part of the workspace in which a change to this ref must be written. */
export async function partHolding(session: Session, ref: string, types?: readonly ItemType[]) {
  const { workspace } = session;
  const item = workspace.device === workspace ? undefined : await findItem(session, ref, types);
  return item ? workspace.holding(item.path) : workspace;
}
