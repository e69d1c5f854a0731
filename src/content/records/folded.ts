import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { idOf } from "../../core/items/refs.js";
import { isStatement } from "../../core/items/statements.js";
import type { Change } from "../../storage/engine.js";
import { linksAt, readable } from "../related/relations.js";
import { openItem } from "./item-edits.js";
import { transition } from "./transitions.js";

// Proposals that surely say the same are one item of the inbox, the newest, and one answer settles all.

export const foldedReason = (lead: string) => `Repeats ${lead}.`;

const mayFold = (item: StoredItem) =>
  isStatement(item) && item.status === "proposed" && !item.dispute;

/** The older statements that each of these surely repeats, as far as `admits` lets the chain run. */
export async function repeatedBy(
  session: Session,
  leads: StoredItem[],
  admits: (item: StoredItem) => boolean,
) {
  const older = new Map<string, StoredItem[]>();
  for (let refs = leads.map(({ ref }) => ref); refs.length > 0; ) {
    const links = (await linksAt(session, "newer", refs)).filter(({ sure }) => sure);
    const items = await readable(
      session,
      links.map((link) => link.older),
    );
    for (const ref of refs) older.set(ref, []);
    for (const link of links) {
      const item = items.get(link.older);
      if (item && admits(item)) older.get(link.newer)?.push(item);
    }
    refs = [...items.values()]
      .filter((item) => admits(item) && !older.has(item.ref))
      .map(({ ref }) => ref);
  }
  function chainOf(lead: StoredItem): StoredItem[] {
    const found = new Map([[lead.ref, lead]]);
    for (const ref of found.keys())
      for (const item of older.get(ref) ?? []) found.set(item.ref, item);
    return [...found.values()].slice(1);
  }
  return new Map(leads.map((lead) => [lead.ref, chainOf(lead)]));
}

/** By ref, the waiting repeats of each proposal. One that would replace a record is more than a repeat. */
export const waitingRepeats = (session: Session, items: StoredItem[]) =>
  repeatedBy(session, items.filter(mayFold), (item) => mayFold(item) && !item.supersedes);

/** The changes that take a proposal's repeats out of the inbox with it, but for those that have an answer of their own. */
export async function dropRepeats(session: Session, lead: StoredItem, named: string[]) {
  const changes: Change[] = [];
  for (const item of (await waitingRepeats(session, [lead])).get(lead.ref) ?? []) {
    if (named.some((ref) => idOf(item.ref).startsWith(idOf(ref)))) continue;
    const verdict = { status: "rejected", reason: foldedReason(lead.ref) } as const;
    changes.push(...(await transition(session, await openItem(session.workspace, item), verdict)));
  }
  return changes;
}
