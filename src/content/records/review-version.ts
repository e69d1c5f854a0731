import * as z from "zod";
import type { Session } from "../../core/access/session.js";
import type { Item, StoredItem } from "../../core/items/item.js";
import { findExactly } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { isStatement } from "../../core/items/statements.js";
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
  const named = await findExactly(session, ref, item.brain);
  return named && isStatement(item) ? latestOf(session, named, item.ref) : named;
}

/** What has taken a record's place by now, short of the record `own`. */
async function latestOf(session: Session, first: StoredItem, own: string): Promise<StoredItem> {
  const passed = new Set([own]);
  for (let item = first; ; ) {
    passed.add(item.ref);
    const ref = item.status === "superseded" ? item.supersededBy : undefined;
    const next = ref && !passed.has(ref) && (await findExactly(session, ref, item.brain));
    if (!next) return item;
    item = next;
  }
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

const keyIn = (seen: Record<string, string>, item: StoredItem, named: string) =>
  [`${item.brain}/${item.ref}`, item.ref, idOf(item.ref), named].find((key) =>
    Object.hasOwn(seen, key),
  );

/** A correction of what has since been corrected replaces that correction, for a person who has seen it. */
export async function seenReplacement(
  session: Session,
  item: StoredItem,
  seen: Record<string, string>,
) {
  const isSeen = isStatement(item) && keyIn(seen, item, item.ref) !== undefined;
  const ref = isSeen ? (await affectedBy(session, item))?.ref : undefined;
  return ref && ref !== item.supersedes ? { supersedes: ref } : {};
}

/** Refuses a decision on something other than what the person read. */
export async function requireSeen(
  session: Session,
  item: StoredItem,
  seen: Record<string, string>,
  named: string,
) {
  const key = keyIn(seen, item, named);
  if (key === undefined || seen[key] === (await currentVersion(session, item))) return;
  throw new AcervoError(
    "conflict",
    `${item.ref}, its evidence or what it replaces has changed since it was read.`,
    "Read it again, and decide on that version. It still waits.",
  );
}
