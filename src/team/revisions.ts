import { randomUUID } from "node:crypto";
import type { Database } from "../storage/tables.js";
import { holderOf } from "./brain-owner.js";

// The index keeps one revision for what is shared, and one for each person's own brains. An engine
// knows only that some process wrote, and these tell any server who may hear of it.

const keyOf = (handle = "") => `revision:${handle}`;

/** Call it in the transaction that changes what is at these paths. */
export async function revise(db: Database, paths: string[]): Promise<void> {
  // An empty path only asks for an interrupted change to be finished, which brings its own paths.
  const named = paths.filter((path) => path !== "");
  if (named.length === 0) return;
  const keys = new Set(named.map((path) => keyOf(holderOf(path.split("/", 2)[1] ?? ""))));
  const value = randomUUID();
  await db
    .insertInto("meta")
    .values([...keys].map((key) => ({ key, value })))
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
}

/** Changes with what is shared and with what is this person's, and with nothing else. */
export async function revisionFor(db: Database, handle: string): Promise<string> {
  const rows = await db
    .selectFrom("meta")
    .select("value")
    .where("key", "in", [keyOf(), keyOf(handle)])
    .orderBy("key")
    .execute();
  return rows.map(({ value }) => value).join();
}
