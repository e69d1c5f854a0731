import type { Change } from "../../storage/engine.js";
import { formatAt } from "../formats/formats.js";
import type { StoredItem } from "../items/item.js";
import { readItems, unscopedItems } from "../items/lookup.js";
import type { Session } from "./session.js";

export function itemIn(path: string, content: string | Uint8Array): StoredItem | undefined {
  return formatAt(path)?.parse({ bytes: Buffer.from(content), stamp: "", modified: 0 }).item;
}

/** What a change does to the item at its path. `isNew` is false for any file, item or not. */
export async function itemChange({ workspace }: Session, change: Change) {
  if (change.kind === "append") {
    const at = unscopedItems(workspace.holding(change.path).db).where("path", "=", change.path);
    const [item] = await readItems(at);
    return { isNew: false, before: item, after: item };
  }
  const held = await workspace.holding(change.path).engine.documents.read(change.path);
  return {
    isNew: !held,
    before: held && itemIn(change.path, held.bytes),
    after: change.kind === "write" ? itemIn(change.path, change.content) : undefined,
  };
}

/** Whether it makes a proposal, or changes one of the caller's own that still waits. */
export async function isProposal(session: Session, change: Change): Promise<boolean> {
  if (change.kind !== "write" && change.kind !== "append") return false;
  const author = await session.author();
  const waits = (item: StoredItem | undefined) =>
    item?.status === "proposed" && item.author === author && !item.pinned;
  const { isNew, before, after } = await itemChange(session, change);
  return (isNew || waits(before)) && waits(after);
}
