import { sql } from "kysely";
import { readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { brainAwaiting } from "../../core/items/captured.js";
import type { StoredItem } from "../../core/items/item.js";
import { type ItemQuery, readItems } from "../../core/items/lookup.js";
import { brainKey } from "../../core/workspace/brain-key.js";
import { linksFor } from "../../core/workspace/project.js";
import { ownerOf } from "../../storage/layout.js";
import { DAY } from "../../text/dates/calendar.js";
import { likelyChatter } from "./chatter.js";
import { EvidenceCheck, needsReview } from "./evidence-check.js";
import { waitingRepeats } from "./folded.js";
import { projectQuestions } from "./same-project.js";

/** A door asks for an item again under its `brain`, which for a captured one is a store. */
const isStore = (brain = "") => ownerOf(brain) !== undefined;

/** The inbox is one for the whole workspace, whatever project the caller is in. */
async function inbox(session: Session, narrow: (items: ItemQuery) => ItemQuery) {
  if (isStore(session.brain)) return [];
  const brains =
    session.brain === undefined
      ? await readableBrains(session)
      : [await requireBrain(session, session.brain)];
  const names = new Set(brains.map((brain) => brain.name));
  return (await readItems(narrow(await session.store.items()))).filter(({ brain }) =>
    names.has(brain),
  );
}

/** What was captured from chats waits in the agents' stores. It counts for the brain that a yes puts it in. */
async function capturedItems(session: Session): Promise<StoredItem[]> {
  if (!session.mayUseDevice) return [];
  const query = (await session.device.items())
    .where("status", "=", "proposed")
    .where("brain", "like", "agent:%");
  const items = await readItems(query);
  const { brain } = session;
  if (brain === undefined) return items;
  if (isStore(brain)) return items.filter((item) => item.brain === brain);
  const key = brainKey((await requireBrain(session, brain)).name);
  const links = await linksFor(session);
  return items.filter((item) => brainKey(brainAwaiting(item, links) ?? "") === key);
}

/** What is proposed, and the files that are in doubt. */
export const proposedItems = async (session: Session) => [
  ...(await inbox(session, (items) => items.where("status", "in", ["proposed", "unsettled"]))),
  ...(await capturedItems(session)),
];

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

/** After this long, guessed chatter leaves the inbox. It stays proposed, and its agent can still find it. */
const CHATTER_WAITS_MS = 14 * DAY;

export interface Waiting {
  item: StoredItem;
  /** Older proposals that surely say the same. */
  repeats: StoredItem[];
  isChatter: boolean;
}

/** What is proposed, one for each point. `whole` adds what has expired or aged out, and unfolds repeats. */
export async function proposedPoints(session: Session, whole = false): Promise<Waiting[]> {
  const items = await proposedItems(session);
  const repeats = await waitingRepeats(session, items);
  const folded = new Set([...repeats.values()].flat().map(({ ref }) => ref));
  const chatter = await likelyChatter(
    session,
    items.filter(({ fault, dispute }) => !fault && !dispute),
  );
  const hasLeft = ({ ref, expired, created }: StoredItem) =>
    folded.has(ref) ||
    expired ||
    (chatter.has(ref) && Date.parse(created) < Date.now() - CHATTER_WAITS_MS);
  const asked = (await projectQuestions(session)).filter(
    ({ brain }) => brainKey(session.brain ?? brain) === brainKey(brain),
  );
  return [...items, ...asked]
    .filter((item) => whole || !hasLeft(item))
    .map((item) => ({
      item,
      repeats: repeats.get(item.ref) ?? [],
      isChatter: chatter.has(item.ref),
    }));
}

export const countWaiting = async (session: Session) => ({
  proposed: (await proposedPoints(session)).length,
  evidence: (await doubtedItems(session)).length,
});
