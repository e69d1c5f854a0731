import type { ScopedStore } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import { unexpired } from "../../core/items/filters.js";
import type { StoredItem } from "../../core/items/item.js";
import { type ItemQuery, readItems } from "../../core/items/lookup.js";

export interface Records {
  items: StoredItem[];
  total: number;
}

const NONE: Records = { items: [], total: 0 };

const claimsIn = async (store: ScopedStore, brains: string[]) =>
  (await store.items(brains)).where("type", "in", ["memory", "fact"]);

export const inForceIn = async (store: ScopedStore, brains: string[]) =>
  (await claimsIn(store, brains))
    .where("status", "in", ["confirmed", "accepted"])
    .where("inForce", "=", 1);

/** Only a literal lets the planner use the index of pins. */
const pins = async (store: ScopedStore) =>
  (await store.items()).select("id").where((eb) => eb("pinned", "=", eb.lit(1)));

/** Ids are chosen first, so that an index can do the sorting without reading any text. */
async function newestOf(store: ScopedStore, query: ItemQuery, limit: number) {
  const ids = query.select("id").orderBy("created", "desc").orderBy("id", "desc").limit(limit);
  const items = (await readItems((await store.items()).where("id", "in", ids))).sort(newestFirst);
  if (items.length < limit) return { items, total: items.length };
  const counted = await query.select((eb) => eb.fn.countAll().as("count")).executeTakeFirst();
  return { items, total: Number(counted?.count) };
}

const newestFirst = (a: StoredItem, b: StoredItem) =>
  Date.parse(b.created) - Date.parse(a.created) || (a.path < b.path ? -1 : 1);

export async function pinnedRecords({ store }: Session, brains: string[], limit: number) {
  if (brains.length === 0) return NONE;
  const inForce = await inForceIn(store, brains);
  return newestOf(store, inForce.where("id", "in", await pins(store)), limit);
}

/** The memories and facts in force that are not pinned, with the agent's own that still wait. */
export async function newestRecords(session: Session, brains: string[], limit: number) {
  if (brains.length === 0) return NONE;
  const { store } = session;
  const unpinned = (await inForceIn(store, brains)).where("pinned", "=", 0);
  const inForce = await newestOf(store, unpinned, limit);
  if (session.agent === undefined) return inForce;
  const own = (await claimsIn(store, brains))
    .where("status", "=", "proposed")
    .where("author", "=", await session.author())
    .where((eb) => unexpired(eb));
  const pending = await newestOf(store, own, limit);
  return {
    items: [...inForce.items, ...pending.items].sort(newestFirst).slice(0, limit),
    total: inForce.total + pending.total,
  };
}
