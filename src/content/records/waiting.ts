import { sql } from "kysely";
import { readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { type ItemQuery, readItems } from "../../core/items/lookup.js";
import { EvidenceCheck, needsReview } from "./evidence-check.js";

/** The inbox is one for the whole workspace, whatever project the caller is in. */
async function inbox(session: Session, narrow: (items: ItemQuery) => ItemQuery) {
  const brains =
    session.brain === undefined
      ? await readableBrains(session)
      : [await requireBrain(session, session.brain)];
  const names = new Set(brains.map((brain) => brain.name));
  return (await readItems(narrow(await session.store.items()))).filter(({ brain }) =>
    names.has(brain),
  );
}

/** What is proposed, and the files that are in doubt. */
export const proposedItems = (session: Session) =>
  inbox(session, (items) => items.where("status", "in", ["proposed", "unsettled"]));

/** Records in force whose evidence has changed or gone since a person last saw it. */
export async function doubtedItems(session: Session): Promise<StoredItem[]> {
  const sources = session.store
    .unscopedItems()
    .select("id")
    .where(sql<boolean>`items.ref = links.target and items.fingerprint = links.fingerprint`);
  // The index rules out evidence whose stored source is as it was. The rest is checked in full.
  const suspect = session.workspace.db
    .selectFrom("links")
    .select("links.item")
    .where("links.kind", "=", "evidence")
    .where("links.target", "not like", "http%")
    .where((eb) => eb.not(eb.exists(sources)));
  const items = await inbox(session, (all) =>
    all.where("id", "in", suspect).where("inForce", "=", 1),
  );
  const check = new EvidenceCheck(session);
  const doubted: StoredItem[] = [];
  for (const item of items) {
    if ((await check.of(item)).some(needsReview)) doubted.push(item);
  }
  return doubted;
}

export const countWaiting = async (session: Session) => ({
  proposed: (await proposedItems(session)).length,
  evidence: (await doubtedItems(session)).length,
});
