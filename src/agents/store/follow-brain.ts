import { editItem, openItem } from "../../content/records/item-edits.js";
import { madeFor } from "../../core/access/store-scope.js";
import { selectItems, toStored } from "../../core/items/lookup.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { Change } from "../../storage/engine.js";

/** What agents keep for a brain follows it to a new name or, given none, goes with it. */
export async function followBrain(workspace: Workspace, brain: string, to?: string) {
  const rows = await selectItems(workspace.device.db)
    .where("brain", "like", "agent:%")
    .where((eb) => madeFor(eb, brain))
    .execute();
  const changes: Change[] = [];
  for (const item of rows.map(toStored)) {
    if (to === undefined) changes.push({ kind: "remove", path: item.path });
    else changes.push(...editItem(await openItem(workspace, item), { fields: { forBrain: to } }));
  }
  return changes;
}
