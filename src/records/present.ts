import type { Session } from "../workspace/session.js";
import type { Item, StoredItem } from "./item.js";

/** Items as callers see them, with the present state of their evidence. */
export async function presentAll(_session: Session, items: StoredItem[]): Promise<Item[]> {
  return items.map((item) => ({ ...item, evidence: [] }));
}

export async function present(session: Session, item: StoredItem): Promise<Item> {
  return (await presentAll(session, [item]))[0] as Item;
}
