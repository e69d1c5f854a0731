import { agentAuthor, type Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { selectItems, toStored } from "../../core/items/lookup.js";
import type { Database } from "../../storage/tables.js";

export interface Records {
  items: StoredItem[];
  total: number;
}

const NONE: Records = { items: [], total: 0 };

const claimsIn = (db: Database, brains: string[]) =>
  db.selectFrom("items").where("brain", "in", brains).where("type", "in", ["memory", "fact"]);

export const inForceIn = (db: Database, brains: string[]) =>
  claimsIn(db, brains).where("status", "in", ["confirmed", "accepted"]).where("inForce", "=", 1);

/** Only a literal lets the planner use the index of pins. */
const pins = (db: Database) =>
  db
    .selectFrom("items")
    .select("id")
    .where((eb) => eb("pinned", "=", eb.lit(1)));

/** Ids are chosen first, so that an index can do the sorting without reading any text. */
async function newestOf(db: Database, query: ReturnType<typeof claimsIn>, limit: number) {
  const ids = query.select("id").orderBy("created", "desc").orderBy("id", "desc").limit(limit);
  const rows = await selectItems(db).where("id", "in", ids).execute();
  const items = rows.map(toStored).sort(newestFirst);
  if (items.length < limit) return { items, total: items.length };
  const counted = await query.select((eb) => eb.fn.countAll().as("count")).executeTakeFirst();
  return { items, total: Number(counted?.count) };
}

const newestFirst = (a: StoredItem, b: StoredItem) =>
  Date.parse(b.created) - Date.parse(a.created) || (a.path < b.path ? -1 : 1);

export async function pinnedRecords(
  { workspace: { db } }: Session,
  brains: string[],
  limit: number,
) {
  if (brains.length === 0) return NONE;
  return newestOf(db, inForceIn(db, brains).where("id", "in", pins(db)), limit);
}

/** The memories and facts in force that are not pinned, with the agent's own that still wait. */
export async function newestRecords(session: Session, brains: string[], limit: number) {
  if (brains.length === 0) return NONE;
  const { db } = session.workspace;
  const inForce = await newestOf(db, inForceIn(db, brains).where("id", "not in", pins(db)), limit);
  if (session.agent === undefined) return inForce;
  const own = claimsIn(db, brains)
    .where("status", "=", "proposed")
    .where("author", "=", agentAuthor(session.agent, session.member));
  const pending = await newestOf(db, own, limit);
  return {
    items: [...inForce.items, ...pending.items].sort(newestFirst).slice(0, limit),
    total: inForce.total + pending.total,
  };
}
