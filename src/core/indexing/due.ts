import type { Database } from "../../storage/tables.js";

// An expiry, or a replacement that is dated in the future, changes what a file means once that date
// comes. The index notes when, and reads it again then.

const PREFIX = "due:";
const AFTER_PREFIX = "due;";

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

/** The documents whose date has come. */
export async function duePaths(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom("meta")
    .select("key")
    .where("key", ">", PREFIX)
    .where("key", "<", AFTER_PREFIX)
    .where("value", "<=", new Date().toISOString())
    .execute();
  return rows.map(({ key }) => key.slice(PREFIX.length));
}
