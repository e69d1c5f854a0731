import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { BRAIN_FILE, brainFolder, FOLDERS_FILE } from "../../storage/layout.js";
import type { StoredItem } from "../items/item.js";
import { unscopedItems } from "../items/lookup.js";
import { itemsBehind } from "../items/messages.js";
import { defaultBrainSettings } from "../workspace/brain-file.js";
import { newBrainFile } from "../workspace/destination.js";
import { belongsToAnother, isPersonal } from "./brain-owner.js";
import { cannotWrite, requireManaging, rightIn } from "./brain-rights.js";
import { isProposal, itemIn } from "./item-change.js";
import { DEFAULT_BRAIN, hiddenBrains, ownsBrain } from "./reach.js";
import type { Session } from "./session.js";

const refused = (message: string, hint: string) => new AcervoError("not_permitted", message, hint);

async function requireRight(session: Session, brain: string, change: Change): Promise<void> {
  const folder = brainFolder(brain);
  if (change.path === `${folder}/${FOLDERS_FILE}` && !session.manages) {
    const message = "Only the owner and admins can point the server at its own folders.";
    throw refused(message, "Upload the files instead.");
  }
  if (change.path === folder || change.path === `${folder}/${BRAIN_FILE}`) {
    // The first write to `default` brings its file along, whoever makes it.
    const blank = newBrainFile({ ...defaultBrainSettings, name: DEFAULT_BRAIN });
    const isNew = !(await session.workspace.engine.documents.stamp(change.path));
    if (isNew && JSON.stringify(change) === JSON.stringify(blank)) return;
    return requireManaging(session, brain, "change");
  }
  const right = await rightIn(session, brain);
  if (right === "read") throw cannotWrite(brain);
  if (right === "write" && !(await isProposal(session, change))) {
    const hint = "Propose the change, or ask the owner or an admin to add you to its reviewers.";
    throw refused(`Only the reviewers of the brain "${brain}" can do that.`, hint);
  }
}

/** A citation holds a ref and a quote, which all who read the record would see. */
async function requireNothingPersonal(session: Session, item: StoredItem) {
  const refs = [...item.evidence.map(({ ref }) => ref), ...item.links, item.subject ?? []].flat();
  for (const ref of refs) {
    const rows = await unscopedItems(session.workspace.db)
      .leftJoin("brains", "brains.name", "items.brain")
      .select("brains.owner")
      .where("ref", "in", itemsBehind(ref))
      .execute();
    const owners = rows.map(({ owner }) => owner);
    if (!owners.includes(session.handle) || owners.includes(null)) continue;
    throw new AcervoError(
      "invalid_input",
      `${ref} is personal, so a record that others can read cannot cite it or link to it.`,
      "Move it to a workspace brain first, or leave it out.",
    );
  }
}

/** Refuses what a brain's rights do not allow, and what would make a personal item known. */
export async function guardChanges(session: Session, changes: Change[]) {
  const hidden = await hiddenBrains(session);
  const hasOwn = await ownsBrain(session);
  for (const change of changes) {
    for (const path of change.kind === "move" ? [change.path, change.to] : [change.path]) {
      const [root, brain] = path.split("/");
      if (root !== "brains" || brain === undefined) continue;
      if (belongsToAnother(session, brain) || hidden.includes(brain)) {
        throw refused("That change reaches beyond your brains.", "Name a brain that you can see.");
      }
      await requireRight(session, brain, { ...change, path });
      if (!hasOwn || isPersonal(brain) || change.kind !== "write") continue;
      const item = itemIn(path, change.content);
      if (item) await requireNothingPersonal(session, item);
    }
  }
}
