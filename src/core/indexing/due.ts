import type { Database } from "../../storage/tables.js";

// An expiry, or a replacement that is dated in the future, changes what a file means once that date
// comes. The index notes when, and reads it again then.

const PREFIX = "due:";
/** The keys of `meta` whose values are such dates lie between these. */
export const DUE = { after: PREFIX, before: "due;" };

export async function clearDue(db: Database, path: string): Promise<void> {
  await db
    .deleteFrom("meta")
    .where("key", "=", PREFIX + path)
    .execute();
}

export async function setDue(db: Database, path: string, value: string): Promise<void> {
  await db
    .insertInto("meta")
    .values({ key: PREFIX + path, value })
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
}

export const duePath = (key: string) =>
  key.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined;
