import { posix } from "node:path";
import type { Session } from "../../core/access/session.js";
import { isNamedAsCopy } from "../../core/formats/copy-names.js";
import { claimOf } from "../../core/indexing/shared-ids.js";
import type { StoredItem } from "../../core/items/item.js";
import { findItems } from "../../core/items/lookup.js";
import { newId } from "../../core/items/refs.js";
import type { Change } from "../../storage/engine.js";
import { editItem, freePath, openItem } from "./item-edits.js";

/** Before an item leaves its path, the copies that only its id gives away are named as copies. */
export async function markCopies(session: Session, item: StoredItem): Promise<Change[]> {
  const changes: Change[] = [];
  for (const copy of await findItems(session, (all) => all.where("claim", "=", claimOf(item)))) {
    if (copy.fault?.original !== item.path || isNamedAsCopy({ ...copy, ref: item.ref })) continue;
    const { dir, name } = posix.parse(copy.path);
    const to = await freePath(session.workspace, dir, `${name} (conflicted copy)`, newId());
    changes.push({ kind: "move", path: copy.path, to });
  }
  return changes;
}

/** A no to the copy that disputes a record must not be what puts that record back in force. */
export async function keepWaiting(session: Session, copy: StoredItem): Promise<Change[]> {
  const path = copy.fault?.original;
  const [original] = path ? await findItems(session, (all) => all.where("path", "=", path)) : [];
  if (original?.dispute?.path !== copy.path) return [];
  return editItem(await openItem(session.workspace, original), { fields: { status: "proposed" } });
}
