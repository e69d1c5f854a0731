import { AcervoError } from "../../errors.js";
import { type BrainRights, defaultBrainRights, type People } from "../workspace/brain-file.js";
import { handleFor, isPersonal } from "./brain-owner.js";
import { indexedBrain } from "./reach.js";
import type { Session } from "./session.js";

/** Each includes the one before it. */
export type Right = "read" | "write" | "review" | "manage";

export async function rightsOf(session: Session, brain: string): Promise<BrainRights> {
  const indexed = await indexedBrain(session, brain);
  return indexed ? JSON.parse(indexed.rights) : defaultBrainRights;
}

/** What the person behind the call may do in a brain that they can see. */
export async function rightIn(session: Session, brain: string): Promise<Right> {
  if (session.manages || isPersonal(brain)) return "manage";
  if (session.actor.endUser) return "read";
  const isAmong = (people: People) =>
    people === "everyone" || people.some((name) => handleFor(name) === session.handle);
  const { writers, reviewers } = await rightsOf(session, brain);
  if (isAmong(reviewers) && (reviewers !== "everyone" || isAmong(writers))) return "review";
  return isAmong(writers) ? "write" : "read";
}

export const mayReview = async (session: Session, brain: string) =>
  ["review", "manage"].includes(await rightIn(session, brain));

/** Whether what the caller writes there waits for review. Nobody reviews the memory of an end user. */
export const onlyProposes = async (session: Session, brain: string) =>
  (session.agent !== undefined && !session.actor.endUser) || !(await mayReview(session, brain));

export const cannotWrite = (brain: string) =>
  new AcervoError(
    "not_permitted",
    `You may read the brain "${brain}", but not write in it.`,
    "Ask the owner or an admin to add you to its writers.",
  );

export function requireManaging(session: Session, brain: string, action: string): void {
  if (session.manages || isPersonal(brain)) return;
  throw new AcervoError(
    "not_permitted",
    `Only the owner and admins can ${action} a workspace brain.`,
    "Ask one of them, or use a personal brain.",
  );
}
