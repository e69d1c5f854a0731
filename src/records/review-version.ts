import { AcervoError } from "../errors.js";
import { digest } from "../text/digest.js";
import type { Session } from "../workspace/session.js";
import { type CheckedEvidence, EvidenceCheck, markOf, needsReview } from "./evidence-check.js";
import type { StoredItem } from "./item.js";

/** Stands for what a yes would vouch for: the item, and those of its sources that have changed. */
export function versionOf(item: StoredItem, evidence: CheckedEvidence[]): string {
  return digest(JSON.stringify([item, evidence.filter(needsReview).map(markOf)]));
}

/** Refuses a decision on something other than what the person read. */
export async function requireSeen(session: Session, item: StoredItem, seen: string | undefined) {
  if (seen === undefined) return;
  if (seen === versionOf(item, await new EvidenceCheck(session).of(item))) return;
  throw new AcervoError(
    "conflict",
    `${item.ref} or its evidence has changed since it was read.`,
    "Read it again, and decide on that version. It still waits.",
  );
}
