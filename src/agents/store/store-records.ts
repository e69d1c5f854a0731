import { newRecord } from "../../content/records/new-record.js";
import type { Session } from "../../core/access/session.js";
import { keptIn, type Place } from "../../core/access/store-scope.js";
import { gistOf } from "../../core/items/gist.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import type { Change } from "../../storage/engine.js";
import { storeOf } from "../../storage/layout.js";

interface Said extends Place {
  type: "memory" | "lesson";
  text: string;
  title?: string | undefined;
}

/** What a store already holds that says the same, and reaches the same place. */
export async function findSame(session: Session, agent: string, said: Said) {
  const same = (await session.device.itemsForChecks())
    .where("gist", "=", gistOf(said.text))
    .where(keptIn(said))
    .orderBy("created");
  const isAboutTheSame = (held: StoredItem) =>
    !said.title || !hasOwnTitle(held) || gistOf(said.title) === gistOf(held.title);
  return (await readItems(same))
    .filter((held) => held.brain === storeOf(agent) && held.type === said.type && !held.expired)
    .find(
      (held) => ["confirmed", "active", "retired"].includes(held.status) && isAboutTheSame(held),
    );
}

interface NewMemory extends Omit<Said, "type"> {
  category?: string | undefined;
  run?: Pick<StoredItem, "ref" | "outside"> | undefined;
  fields: Record<string, unknown>;
}

/** The file of a new memory in a store, or no change if the store has it already. */
export async function keepMemory(
  session: Session,
  agent: string,
  { text, title, category, run, fields, ...place }: NewMemory,
): Promise<{ ref: string; path: string; changes: Change[] }> {
  const held = await findSame(session, agent, { type: "memory", text, title, ...place });
  if (held) return { ref: held.ref, path: held.path, changes: [] };
  const { ref, path, change } = await newRecord(session, {
    type: "memory",
    brain: storeOf(agent),
    status: "confirmed",
    category,
    title,
    text,
    fields: { ...fields, ...place, run: run?.ref, outside: run?.outside },
  });
  return { ref, path, changes: [change] };
}
