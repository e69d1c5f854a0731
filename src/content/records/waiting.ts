import { readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { selectItems, toStored, visibleTo } from "../../core/items/lookup.js";
import { EvidenceCheck, needsReview } from "./evidence-check.js";

/** The inbox is one for the whole workspace, whatever project the caller is in. */
async function inbox(session: Session) {
  const brains =
    session.brain === undefined
      ? await readableBrains(session)
      : [await requireBrain(session, session.brain)];
  const names = new Set(brains.map((brain) => brain.name));
  const query = selectItems(session.workspace.db).where(visibleTo(session));
  return { query, within: (item: StoredItem) => names.has(item.brain) };
}

/** What is proposed, and the files that are in doubt. */
export async function proposedItems(session: Session): Promise<StoredItem[]> {
  const { query, within } = await inbox(session);
  return (await query.where("status", "in", ["proposed", "unsettled"]).execute())
    .map(toStored)
    .filter(within);
}

/** Records in force whose evidence has changed or gone since a person last saw it. */
export async function doubtedItems(session: Session): Promise<StoredItem[]> {
  const { db } = session.workspace;
  // The index rules out evidence whose stored source is as it was. The rest is checked in full.
  const suspect = db
    .selectFrom("links")
    .select("links.item")
    .where("links.kind", "=", "evidence")
    .where("links.target", "not like", "http%")
    .where((eb) =>
      eb.not(
        eb.exists(
          eb
            .selectFrom("items as source")
            .select("source.id")
            .whereRef("source.ref", "=", "links.target")
            .whereRef("source.fingerprint", "=", "links.fingerprint"),
        ),
      ),
    );
  const { query, within } = await inbox(session);
  const rows = await query.where("id", "in", suspect).where("inForce", "=", 1).execute();
  const check = new EvidenceCheck(session);
  const doubted: StoredItem[] = [];
  for (const item of rows.map(toStored).filter(within)) {
    if ((await check.of(item)).some(needsReview)) doubted.push(item);
  }
  return doubted;
}

export async function countWaiting(
  session: Session,
): Promise<{ proposed: number; evidence: number }> {
  return {
    proposed: (await proposedItems(session)).length,
    evidence: (await doubtedItems(session)).length,
  };
}
