import { isDeepStrictEqual } from "node:util";
import type { Dispute, StoredItem } from "../items/item.js";
import { isInForce } from "../items/life-cycles.js";
import { idOf } from "../items/refs.js";

// Two devices can each decide soundly, and leave files that disagree once they meet.

/** Whether its own file has it in force. */
export const standsByFile = (item: StoredItem) => isInForce(item) || item.dispute !== undefined;

/** A decision that took a copy out of force, and that its original has not heard of. */
export function disputeByCopy(item: StoredItem, copy: StoredItem): Dispute | undefined {
  const decision = copy.decisions.at(-1);
  if (!decision || isInForce({ type: item.type, status: decision.status })) return undefined;
  const isKnown = item.decisions.some((made) => isDeepStrictEqual(made, decision));
  return isKnown ? undefined : { path: copy.path, decision };
}

/** The record that `item` supersedes still stands, is in conflict or names another successor. */
export function disputeByReplaced(item: StoredItem, old: StoredItem): Dispute | undefined {
  if (old.status === "rejected" || old.status === "reversed") return undefined;
  const disagrees = old.supersededBy
    ? idOf(old.supersededBy) !== idOf(item.ref)
    : standsByFile(old);
  return disagrees || old.fault?.cause === "conflict" ? { path: old.path } : undefined;
}
