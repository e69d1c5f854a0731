import { readableBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import type { Evidence, Item, StoredItem } from "../../core/items/item.js";
import { linkedFolder, linksFor } from "../../core/workspace/project.js";
import { staysOnDevice, storeOf } from "../../storage/layout.js";
import { memoize } from "../../text/memoize.js";
import { partMasker } from "../../text/secrets/mask.js";
import type { CloseName } from "../graph/close-names.js";
import type { CheckedEvidence } from "./evidence-check.js";

/** What a write returns. */
export type Saved = Item & {
  /** It was already stored, and this is the earlier record. */
  duplicate?: true;
  /** How many secrets were taken out before it was written. */
  redacted?: number;
  /** Names that it declares which are close to those of entities already there. */
  closeNames?: CloseName[];
};

export function evidenceOf({ citation, state, source }: CheckedEvidence): Evidence {
  return {
    ref: source?.ref ?? citation.ref,
    state,
    ...(citation.quote && { quote: citation.quote }),
  };
}

export function withEvidence<Shown extends Evidence>(
  { nudged: _, reading: __, ...item }: StoredItem,
  evidence: Shown[],
): Item & { evidence: Shown[] } {
  const claims = ["memory", "fact", "action"].includes(item.type);
  const unfounded = claims && evidence.length === 0 && item.author.startsWith("agent:");
  return { ...item, evidence, ...(unfounded && { noEvidence: true }) };
}

/** Stores and the history name a project by where it was first seen, and a caller knows where it is. */
async function relocated(session: Session, items: StoredItem[]): Promise<StoredItem[]> {
  if (!items.some((item) => item.project && staysOnDevice(item.path))) return items;
  const links = await linksFor(session);
  const folderOf = memoize((root) => linkedFolder(root, links));
  return items.map((item) =>
    item.project && staysOnDevice(item.path)
      ? Object.assign({}, item, { project: folderOf(item.project) })
      : item,
  );
}

/** Items as callers see them, with the present state of their evidence. */
export async function presentAll(session: Session, stored: StoredItem[]): Promise<Item[]> {
  const items = await relocated(session, stored);
  if (items.every((item) => item.evidence.length === 0))
    return items.map((item) => withEvidence(item, []));
  const { EvidenceCheck } = await import("./evidence-check.js");
  const check = new EvidenceCheck(session);
  const readable = new Set((await readableBrains(session)).map((brain) => brain.name));
  if (session.agent !== undefined) readable.add(storeOf(session.agent));
  const shown = (checked: CheckedEvidence): Evidence => {
    const { source, state } = checked;
    if (session.agent === undefined || state === "external") return evidenceOf(checked);
    // A quote is a piece of its source, so an agent gets no more than it could read there now.
    const { quote, ...unquoted } = evidenceOf(checked);
    const isOpen = state === "verified" && (!source?.item || readable.has(source.item.brain));
    return quote && source && isOpen
      ? { ...unquoted, quote: partMasker(source.text)(quote) }
      : unquoted;
  };
  const presented: Item[] = [];
  for (const item of items) presented.push(withEvidence(item, (await check.of(item)).map(shown)));
  return presented;
}

export async function present(session: Session, item: StoredItem): Promise<Item> {
  const [presented = withEvidence(item, [])] = await presentAll(session, [item]);
  return presented;
}

/** What a write that declares entities adds to its result. */
export async function nameHints({ workspace }: Session, item: StoredItem) {
  if (!item.entities?.length && !item.relationships?.length) return {};
  const closeNames = await (await import("../graph/close-names.js")).closeNames(workspace, item);
  return closeNames.length > 0 ? { closeNames } : {};
}

export async function presentSaved(
  session: Session,
  item: StoredItem,
  redacted: number,
  duplicate = false,
): Promise<Saved> {
  return {
    ...(await present(session, item)),
    ...(duplicate && { duplicate }),
    ...(redacted > 0 && { redacted }),
  };
}
