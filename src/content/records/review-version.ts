import * as z from "zod";
import type { Session } from "../../core/access/session.js";
import type { Item, StoredItem } from "../../core/items/item.js";
import { findExactly } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { ownerOf } from "../../storage/layout.js";
import { digest } from "../../text/digest.js";
import { type CheckedEvidence, EvidenceCheck, markOf, needsReview } from "./evidence-check.js";
import { presentAll } from "./present.js";

export const awaitsDecision = ({ status }: StoredItem) =>
  status === "proposed" || status === "unsettled";

/** What a yes would supersede or remove. */
export async function affectedBy(session: Session, item: StoredItem) {
  const ref = item.type === "proposal" ? item.target : item.supersedes;
  if (!ref || !awaitsDecision(item) || item.fault?.original) return undefined;
  return findExactly(session, ref, item.brain);
}

export const draftVersion = ({ title, text }: Pick<Item, "title" | "text">) =>
  digest(JSON.stringify([title, text]));

/** Stands for what a yes would vouch for: the item, its changed sources, and what it affects. */
export function versionOf(item: StoredItem, evidence: CheckedEvidence[], affected?: StoredItem) {
  if (item.type === "article" && !item.fault) return draftVersion(item);
  const sources = evidence.filter(needsReview).map(markOf);
  return digest(JSON.stringify([item, sources, affected && [affected.title, affected.text]]));
}

export async function currentVersion(session: Session, item: StoredItem): Promise<string> {
  const evidence = await new EvidenceCheck(session).of(item);
  return versionOf(item, evidence, await affectedBy(session, item));
}

/** Items as callers see them, each with its version if a person can confirm, promote or publish it. */
export async function presentVersioned(session: Session, items: StoredItem[]): Promise<Item[]> {
  const presented = await presentAll(session, items);
  for (const [at, item] of session.agent === undefined ? items.entries() : []) {
    const isInStore = ownerOf(item.brain) !== undefined && item.type !== "run";
    const shown = presented[at];
    if (shown && (awaitsDecision(item) || isInStore || item.status === "draft"))
      shown.version = await currentVersion(session, item);
  }
  return presented;
}

/** The `version` that each item was read with, under its ref: whole, or as the call names it. */
export const seenField = z.record(z.string(), lineField()).default({});

/** Refuses a decision on something other than what the person read. */
export async function requireSeen(
  session: Session,
  item: StoredItem,
  seen: Record<string, string>,
  named: string,
) {
  const keys = [`${item.brain}/${item.ref}`, item.ref, idOf(item.ref), named];
  const key = keys.find((one) => Object.hasOwn(seen, one));
  if (key === undefined || seen[key] === (await currentVersion(session, item))) return;
  throw new AcervoError(
    "conflict",
    `${item.ref}, its evidence or what it replaces has changed since it was read.`,
    "Read it again, and decide on that version. It still waits.",
  );
}
