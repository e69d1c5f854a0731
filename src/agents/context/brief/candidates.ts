import type { Session } from "../../../core/access/session.js";
import type { StoredItem } from "../../../core/items/item.js";
import { readItems } from "../../../core/items/lookup.js";
import { activeLessons, agentMemories, capturedMemories } from "../../store/recall.js";
import { newestRecords, pinnedRecords, type Records } from "../records.js";
import type { SectionName } from "../sections.js";

/** How many of each sort are weighed, so that a large store costs no more than a small one. */
const WEIGHED = 1200;

export interface BriefScope {
  /** The brains whose pins count. */
  inReach: string[];
  /** Those of them that the project draws on. */
  own: string[];
  /** Whether the agent's own store is wanted. */
  withStore: boolean;
  /** The most statements to give in full. */
  limit: number;
  /** Each point in its latest form alone, and past `limit` only for what the first one needs. */
  onlyLatest?: true;
}

/** What a person wrote or confirmed is weighed however much an agent has saved since. */
async function confirmedByPerson({ store }: Session, brain: string): Promise<StoredItem[]> {
  const labelled = store.db
    .selectFrom("labels")
    .select("item")
    .where("kind", "=", "confirmed")
    .where("value", "=", brain)
    .orderBy("item", "desc")
    .limit(WEIGHED);
  return readItems((await store.items()).where("id", "in", labelled).where("inForce", "=", 1));
}

async function readSorts(session: Session, { inReach, own, withStore, limit }: BriefScope) {
  const most = Math.max(limit, WEIGHED);
  const sorts: [SectionName, Records][] = [["pinned", await pinnedRecords(session, inReach, most)]];
  // Each brain by itself, as what every project shares must not push this one's out of sight.
  for (const brain of own) {
    const newest = await newestRecords(session, [brain], most);
    const older = newest.total > newest.items.length ? await confirmedByPerson(session, brain) : [];
    const items = [...newest.items, ...older.filter(({ pinned }) => !pinned)];
    const distinct = [...new Map(items.map((item) => [item.ref, item])).values()];
    sorts.push(["facts", { items: distinct, total: newest.total }]);
  }
  const { agent } = session;
  if (withStore && agent !== undefined) {
    sorts.push(
      ["lessons", await activeLessons(session, agent, most)],
      ["known", await agentMemories(session, agent, most)],
      ["facts", await capturedMemories(session, agent, most)],
    );
  }
  return sorts;
}

/** The statements that a brief chooses from, and by section how many more there are. */
export async function candidatesFor(session: Session, scope: BriefScope) {
  const sorts = await readSorts(session, scope);
  const unread: Partial<Record<SectionName, number>> = {};
  for (const [name, { items, total }] of sorts) {
    unread[name] = (unread[name] ?? 0) + Math.max(0, total - items.length);
  }
  return { items: sorts.flatMap(([, { items }]) => items), unread };
}
