import { editItem, openItem } from "../../content/records/item-edits.js";
import type { Session } from "../../core/access/session.js";
import { madeFor } from "../../core/access/store-scope.js";
import { readItems } from "../../core/items/lookup.js";
import type { Change } from "../../storage/engine.js";

/** What agents keep for a brain follows it to a new name or, given none, goes with it. */
export async function followBrain({ workspace, device }: Session, brain: string, to?: string) {
  const entries = (await device.itemsForChecks())
    .where("brain", "like", "agent:%")
    .where((eb) => madeFor(eb, brain));
  const changes: Change[] = [];
  for (const item of await readItems(entries)) {
    if (to === undefined) changes.push({ kind: "remove", path: item.path });
    else changes.push(...editItem(await openItem(workspace, item), { fields: { forBrain: to } }));
  }
  return changes;
}
