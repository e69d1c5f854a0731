import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { isInForce } from "../../core/items/life-cycles.js";
import { isPersonConfirmed } from "../../core/items/statements.js";
import type { Change } from "../../storage/engine.js";
import { dateOf, handover } from "./handover.js";
import { editItem, openItem } from "./item-edits.js";
import { type Claim, findRepeat } from "./repeats.js";
import { recordDecision, requireReplaceable, successionFields, supersede } from "./transitions.js";

// An agent learns of the near records from the reply to its save. It then saves the same words again,
// naming the one that they repeat or replace, and that goes on the record that it has just made.

/** The calling agent's own record of these words, if nobody has decided on it or related it. */
export async function ownUnrelated(session: Session, claim: Claim) {
  const held = session.agent === undefined ? undefined : await findRepeat(session, claim);
  if (!held || held.author !== (await session.author())) return undefined;
  return held.supersedes || held.decisions.length > 0 || isPersonConfirmed(held) ? undefined : held;
}

interface Said {
  old: StoredItem | undefined;
  repeats: string | undefined;
  /** Whether the agent may put that in force. */
  effective: boolean;
}

export async function relateOwn(
  session: Session,
  own: StoredItem,
  { old, repeats, effective }: Said,
): Promise<Change[]> {
  const open = await openItem(session.workspace, own);
  const fields = { repeats, supersedes: old?.ref };
  if (!old) return editItem(open, { fields });
  const successor = { ...own, from: dateOf(own) };
  requireReplaceable(old);
  if (old.status !== "proposed") handover(session, old, successor.from);
  if (!isInForce(own)) return editItem(open, { fields });
  // To replace what a person confirmed is theirs to decide, so it waits after all.
  if (!effective) return recordDecision(session, open, { status: "proposed", edit: { fields } });
  const gained = await successionFields(session, old.ref, successor);
  return [
    ...editItem(open, { fields: { ...fields, ...gained } }),
    ...(await supersede(session, old.ref, successor)),
  ];
}
