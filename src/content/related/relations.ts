import type { Session } from "../../core/access/session.js";
import { Pending } from "../../core/indexing/statement-rows.js";
import type { StoredItem } from "../../core/items/item.js";
import { findItems, unscopedItems } from "../../core/items/lookup.js";
import { isStatement } from "../../core/items/statements.js";
import { isUserBrain } from "../../storage/layout.js";
import type { Database, RelationRow } from "../../storage/tables.js";

/** How many statements that wait for their relations a read works out for itself. */
const JUDGED_ON_READ = 8;
const REFS_PER_QUERY = 2000;
/** The chance from which a reader should be shown two near statements side by side. */
export const LIKELY = 0.6;

export type Relation = NonNullable<RelationRow["relation"]>;
export type Link = RelationRow & { relation: Relation };

/** An earlier record on the same point. `near` is for when Acervo cannot tell how they stand. */
export interface Related {
  ref: string;
  relation: Relation;
}

export async function inChunks<Row>(refs: string[], read: (some: string[]) => Promise<Row[]>) {
  const rows: Row[][] = [];
  for (let done = 0; done < refs.length; done += REFS_PER_QUERY)
    rows.push(await read(refs.slice(done, done + REFS_PER_QUERY)));
  return rows.flat();
}

/** Nobody's call works on the statements of an end user but that user's own. */
async function newestPending(db: Database, userBrain: string | undefined) {
  const newest = db
    .selectFrom("statements")
    .select((eb) => [
      "item",
      "ref",
      unscopedItems(db).select("brain").where("id", "=", eb.ref("item")).as("brain"),
    ])
    .where("model", "=", "")
    .orderBy("stated", "desc")
    .limit(JUDGED_ON_READ);
  if (userBrain === undefined) {
    const rows = await newest.where("pending", "=", Pending.itself).execute();
    return rows.filter(({ brain }) => !isUserBrain(brain ?? ""));
  }
  // NOT IN fits no index, so the brain's few items are read, and not everyone's backlog.
  return newest
    .where("item", "in", unscopedItems(db).select("id").where("brain", "=", userBrain))
    .where("pending", "not in", [Pending.no, Pending.neighbour])
    .execute();
}

/** The newest statements that wait, and a way to work out their relations once. */
async function readPending({ workspace, actor }: Session) {
  const pending: { refs: string[]; rows(): Promise<RelationRow[]> }[] = [];
  for (const part of workspace.parts) {
    const newest = await newestPending(part.db, actor.endUser?.brain);
    let judged: Promise<RelationRow[]> | undefined;
    const judge = async () =>
      (await import("./relate.js")).relationsOf(
        workspace,
        part,
        newest.map(({ item }) => item),
      );
    pending.push({ refs: newest.map(({ ref }) => ref), rows: () => (judged ??= judge()) });
  }
  return pending;
}

/** The links that have one of these refs on that side, likeliest first, whoever may read the other. */
export async function linksAt(session: Session, side: "newer" | "older", refs: string[]) {
  if (refs.length === 0) return [];
  const wanted = new Set(refs);
  let rows: RelationRow[] = [];
  for (const pending of await session.cached(readPending)) {
    if (!pending.refs.some((ref) => side === "older" || wanted.has(ref))) continue;
    rows.push(...(await pending.rows()).filter((row) => wanted.has(row[side])));
  }
  for (const { db } of session.workspace.parts) {
    const stored = db.selectFrom("relations").selectAll().where("relation", "is not", null);
    rows = rows.concat(await inChunks(refs, (some) => stored.where(side, "in", some).execute()));
  }
  const key = ({ newer, older }: RelationRow) => `${newer} ${older}`;
  return [...new Map(rows.map((row) => [key(row), row])).values()]
    .filter((row): row is Link => row.relation !== null)
    .sort((a, b) => b.chance - a.chance || (key(a) < key(b) ? -1 : 1));
}

/** Those of these records that the caller may read, by ref. */
export async function readable(session: Session, refs: string[]) {
  const items = await inChunks([...new Set(refs)], (some) =>
    findItems(session, (all) => all.where("ref", "in", some)),
  );
  return new Map(items.map((item) => [item.ref, item]));
}

/** The earlier records on an item's point that the caller may read, likeliest first. */
export async function earlierOnPoint(session: Session, item: StoredItem) {
  const links = isStatement(item) ? await linksAt(session, "newer", [item.ref]) : [];
  const items = await readable(
    session,
    links.map(({ older }) => older),
  );
  return links.flatMap(({ older, relation, chance, sure }) => {
    const other = items.get(older);
    return other && other.status !== "rejected"
      ? { item: other, relation, chance, sure: sure === 1 }
      : [];
  });
}

/** The field `related` of a memory or fact. */
export const relatedTo = async (session: Session, item: StoredItem): Promise<Related[]> =>
  (await earlierOnPoint(session, item)).map(({ item: { ref }, relation }) => ({ ref, relation }));
