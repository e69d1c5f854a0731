import { indexedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { brainTypes } from "../../core/items/item.js";
import { lifeCycles } from "../../core/items/life-cycles.js";
import { brainSummary } from "./brain-summary.js";
import { prose, word } from "./frame.js";
import { type Entry, type Offer, sections } from "./sections.js";

/** Goes by type and status, which an index holds, so that no row of a large brain is read. */
async function countInForce({ store }: Session, brain: string): Promise<number> {
  const rows = await (await store.itemsForChecks())
    .select((eb) => ["type", "status", eb.fn.countAll().as("count")])
    .where("brain", "=", brain)
    .groupBy(["type", "status"])
    .execute();
  return rows
    .filter((row) =>
      brainTypes.some((type) => type === row.type && lifeCycles[type].inForce === row.status),
    )
    .reduce((total, { count }) => total + Number(count), 0);
}

/** A line for each of these brains, in their order. An empty one with no description has none. */
export async function profiles(session: Session, names: string[], limit: number): Promise<Offer> {
  const brains = await indexedBrains(session);
  const read = names.slice(0, limit).flatMap((name) => brains.filter((one) => one.name === name));
  const entries: Entry[] = [];
  for (const brain of read) {
    const summary = await brainSummary(session, brain.name);
    const { name, description } = brain;
    const count = await countInForce(session, name);
    if (count === 0 && !description) continue;
    const { each } = sections.brains;
    const about = `${prose(description, each / 2)} ${prose(summary, each)}`.trim();
    const head = `- ${word(name)} (${count} ${count === 1 ? "entry" : "entries"})`;
    entries.push({
      ref: `brain:${name}`,
      line: about ? `${head} <stored>${about}</stored>` : head,
    });
  }
  return { entries, total: entries.length + names.length - read.length };
}
