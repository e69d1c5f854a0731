import { AcervoError } from "../../errors.js";
import { brainName } from "../workspace/brain-name.js";
import { holderOf, personalName, shortName } from "./brain-owner.js";
import { requireManaging } from "./brain-rights.js";
import { DEFAULT_BRAIN, type KnownBrain } from "./reach.js";
import type { Session } from "./session.js";

/** The checked, whole name of a brain that the caller is about to make. */
export function newBrainName(session: Session, given: string, personal?: boolean): string {
  if (session.actor.limits.brains) {
    const message = "This token is limited to certain brains, and cannot make or rename one.";
    throw new AcervoError("not_permitted", message, "Use a token without that limit.");
  }
  const isMarked = holderOf(given) === session.handle;
  const name = brainName(isMarked ? shortName(given) : given);
  if (personal ?? (isMarked || !session.manages)) return personalName(session, name);
  requireManaging(session, name, "create");
  return name;
}

/** Personal brains never count for the workspace, as the count would tell of them. */
export async function requireRoomFor(session: Session, name: string, brains: KnownBrain[]) {
  if (name === DEFAULT_BRAIN) return;
  const holder = holderOf(name);
  const key = holder === undefined ? "brains" : "brainsPerMember";
  const most = (await session.workspace.settings()).limits[key];
  if (most === undefined) return;
  if (brains.filter((brain) => holderOf(brain.name) === holder).length < most) return;
  const counted = holder === undefined ? "workspace brains" : "personal brains for each member";
  throw new AcervoError(
    "not_permitted",
    `The limit on ${counted} is ${most} (limits.${key}), and it has been reached.`,
    {
      step: "set",
      subject: `limits.${key}`,
      advice: "Delete a brain, or have the owner or an admin raise the limit.",
    },
  );
}
