import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { linkName, pathsOf } from "../../core/items/link-names.js";
import { readableItems, toStored } from "../../core/items/lookup.js";

/** All that goes by a name in one brain, shortest path first. A wikilink stays within its brain. */
export async function namesakes(session: Session, brain: string, name: string) {
  const { query } = await readableItems(session);
  const rows = await query
    .innerJoin("labels", "labels.item", "items.id")
    .where("labels.kind", "=", "name")
    .where("labels.value", "=", name)
    .execute();
  return rows
    .map(toStored)
    .filter((item) => item.brain === brain && item.status !== "rejected")
    .sort((a, b) => a.path.length - b.path.length || (a.path < b.path ? -1 : 1));
}

/** The one in the linking file's folder or the nearest above it, or else the first. */
export function meant(items: StoredItem[], name: string, from: string): StoredItem | undefined {
  if (items.length < 2) return items[0];
  const folders = from.split("/");
  while (folders.pop() !== undefined) {
    const path = `${linkName(folders.join("/"))}/${name}`;
    const near = items.find((item) => pathsOf(item).map(linkName).includes(path));
    if (near) return near;
  }
  return items[0];
}
