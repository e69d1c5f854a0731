import type { StoredItem } from "../../core/items/item.js";
import type { OpenItem } from "./item-edits.js";
import { editItem } from "./item-edits.js";
import { requireRecordSize } from "./new-record.js";

export const LISTS = ["evidence", "tags", "links", "entities", "relationships"] as const;
type List = (typeof LISTS)[number];

export const listOf = (item: StoredItem, key: List): unknown[] => item[key] ?? [];

/** Evidence counts by what it cites, as its fingerprint follows a source whose links are mended. */
export const identity = (entry: unknown) =>
  JSON.stringify(entry, (key, value) =>
    key === "fingerprint" || key === "reviewed" ? undefined : value,
  );

function extended(keep: StoredItem, merge: StoredItem, key: List): unknown[] {
  const held = new Set(listOf(keep, key).map(identity));
  const added = listOf(merge, key).filter((entry) => !held.has(identity(entry)));
  return [...listOf(keep, key), ...added.filter((entry) => entry !== keep.ref)];
}

/** The changes by which `keep` gains what its repeat has and it lacks. */
export function absorb(keep: OpenItem, merge: StoredItem) {
  const grown = LISTS.map((key) => [key, extended(keep.item, merge, key)] as const).filter(
    ([key, list]) => list.length > listOf(keep.item, key).length,
  );
  const pinned = (merge.pinned && !keep.item.pinned) || undefined;
  const fields = { ...Object.fromEntries(grown), ...(pinned && { pinned }) };
  const gains = Object.keys(fields).length > 0 ? editItem(keep, { fields }) : [];
  for (const change of gains) if (change.kind === "write") requireRecordSize(change.content);
  return { gains, grown, pinned };
}
