import type { StoredItem } from "../../core/items/item.js";
import { type ItemQuery, itemOf } from "../../core/items/lookup.js";
import { byStated, statedAt } from "../../core/items/statements.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { PassageQuery } from "../../storage/passage-index.js";
import { queryTerms } from "../../text/words/terms.js";
import { NEIGHBOURS, overlap, statementOf } from "./pair-features.js";
import type { Pool } from "./pools.js";

/** More than are kept, since a batch shares one scope and so also finds a few later ones. */
const DEPTH = 5 * NEIGHBOURS;

export interface Subject {
  item: StoredItem;
  meaning: PassageQuery["meaning"];
}

export interface Neighbour {
  item: StoredItem;
  part: Workspace;
  id: number;
  /** The cosine or, with no vector, the share of words in common. */
  closeness: number;
}

/** The statements of a pool that are nearest to one, nearest first: by its vector, or else its words. */
export async function nearestIn(
  pool: Pool,
  { item, meaning }: Subject,
  narrow: (items: ItemQuery) => ItemQuery,
  depth: number,
): Promise<Neighbour[]> {
  const said = meaning ? undefined : statementOf(item);
  const terms = said ? queryTerms(said.text).filter(({ stop }) => !stop) : [];
  const query = { words: terms.map(({ forms }) => forms), meaning, periods: [], surroundings: 0 };
  const found = new Map<string, Neighbour>();
  for (const { part, items } of pool.members) {
    const filter = { inForceIn: [], items: narrow(items).select("items.id") };
    const passages = await part.engine.passages.search({ ...query, filter, depth }, (all) =>
      all.candidates.map(({ id, item, cosine }) => ({ id, item, cosine })),
    );
    for (const passage of passages) {
      const other = itemOf(passage);
      const closeness = said ? overlap(said, statementOf(other)) : (passage.cosine ?? 0);
      if (closeness > (found.get(other.ref)?.closeness ?? -1))
        found.set(other.ref, { item: other, part, id: passage.item, closeness });
    }
  }
  return [...found.values()].sort((a, b) => b.closeness - a.closeness || byStated(b.item, a.item));
}

const upTo = (last: StoredItem) => (items: ItemQuery) =>
  items.where((eb) =>
    eb.exists(
      eb
        .selectFrom("statements")
        .select("item")
        .whereRef("item", "=", "items.id")
        .where((row) =>
          row("stated", "<", statedAt(last)).or(
            row("stated", "=", statedAt(last)).and("statements.ref", "<=", last.ref),
          ),
        ),
    ),
  );

/**
 * The nearest earlier statements, with some to spare for chatter. `last` is the newest of the batch: the engine keeps the scope of
 * one search for the next, so a batch reads the pool's ids once.
 */
export async function earlierNeighbours(pool: Pool, subject: Subject, last: StoredItem) {
  const isEarlier = ({ item }: Neighbour) => byStated(item, subject.item) < 0;
  const shared = await nearestIn(pool, subject, upTo(last), DEPTH);
  const nearest = shared.slice(0, DEPTH).filter(isEarlier);
  const isCrowded =
    shared.length >= DEPTH && nearest.length < 2 * NEIGHBOURS && last !== subject.item;
  const own = isCrowded ? await nearestIn(pool, subject, upTo(subject.item), DEPTH) : shared;
  return own.filter(isEarlier).slice(0, 2 * NEIGHBOURS);
}
