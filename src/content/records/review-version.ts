import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { findExactly } from "../../core/items/lookup.js";
import { AcervoError } from "../../errors.js";
import { digest } from "../../text/digest.js";
import { type CheckedEvidence, EvidenceCheck, markOf, needsReview } from "./evidence-check.js";

export const awaitsDecision = ({ status }: StoredItem) =>
  status === "proposed" || status === "unsettled";

/** What a yes would supersede or remove. */
export async function affectedBy(session: Session, item: StoredItem) {
  const ref = item.type === "proposal" ? item.target : item.supersedes;
  if (!ref || !awaitsDecision(item) || item.fault?.original) return undefined;
  return findExactly(session, ref, item.brain);
}

/** Stands for what a yes would vouch for: the item, its changed sources, and what it affects. */
export function versionOf(item: StoredItem, evidence: CheckedEvidence[], affected?: StoredItem) {
  const sources = evidence.filter(needsReview).map(markOf);
  return digest(JSON.stringify([item, sources, affected && [affected.title, affected.text]]));
}

export async function currentVersion(session: Session, item: StoredItem): Promise<string> {
  const evidence = await new EvidenceCheck(session).of(item);
  return versionOf(item, evidence, await affectedBy(session, item));
}

/** Refuses a decision on something other than what the person read. */
export async function requireSeen(session: Session, item: StoredItem, seen: string | undefined) {
  if (seen === undefined || seen === (await currentVersion(session, item))) return;
  throw new AcervoError(
    "conflict",
    `${item.ref}, its evidence or what it replaces has changed since it was read.`,
    "Read it again, and decide on that version. It still waits.",
  );
}
