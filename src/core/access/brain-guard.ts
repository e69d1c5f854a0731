import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { BRAIN_FILE, brainFolder, FOLDERS_FILE } from "../../storage/layout.js";
import type { Database } from "../../storage/tables.js";
import type { StoredItem } from "../items/item.js";
import { messageAddresses } from "../items/messages.js";
import { splitRef } from "../items/refs.js";
import { defaultBrainSettings } from "../workspace/brain-file.js";
import { newBrainFile } from "../workspace/destination.js";
import { belongsToAnother, handleOf, holderOf, isPersonal } from "./brain-owner.js";
import { cannotWrite, requireManaging, rightIn } from "./brain-rights.js";
import { isProposal, itemIn } from "./item-change.js";
import { DEFAULT_BRAIN, hiddenBrains } from "./reach.js";
import { manages, type Session } from "./session.js";

const refused = (message: string, hint: string) => new AcervoError("not_permitted", message, hint);

async function requireRight(session: Session, brain: string, change: Change): Promise<void> {
  const folder = brainFolder(brain);
  if (change.path === `${folder}/${FOLDERS_FILE}` && !manages(session)) {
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
async function requireNothingPersonal(session: Session, db: Database, item: StoredItem) {
  const refs = [...item.evidence.map(({ ref }) => ref), ...item.links, item.subject ?? []].flat();
  for (const ref of refs) {
    const { type, id } = splitRef(ref);
    const named = type === "msg" ? messageAddresses(id).map((one) => one.conversation) : [ref];
    if (named.length === 0) continue;
    const rows = await db.selectFrom("items").select("brain").where("ref", "in", named).execute();
    const seen = rows.filter(({ brain }) => !belongsToAnother(session, brain));
    if (seen.length === 0 || !seen.every(({ brain }) => isPersonal(brain))) continue;
    throw new AcervoError(
      "invalid_input",
      `${ref} is personal, so a record that others can read cannot cite it or link to it.`,
      "Move it to a workspace brain first, or leave it out.",
    );
  }
}

/** A brain's rights, and the privacy of personal ones. */
export async function guardChanges(session: Session, db: Database, changes: Change[]) {
  const hidden = await hiddenBrains(session);
  const brains = await db.selectFrom("brains").select("name").execute();
  const hasOwn = brains.some(({ name }) => holderOf(name) === handleOf(session));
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
      if (item) await requireNothingPersonal(session, db, item);
    }
  }
}
