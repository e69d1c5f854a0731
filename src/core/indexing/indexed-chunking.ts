import type { Transaction } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import { type Chunking, defaultChunking } from "../../text/chunks/chunking.js";

const KEY = "chunking";

/** How the index cuts prose. It is kept there, so that every process that writes cuts alike. */
export async function indexedChunking(db: Database): Promise<Chunking> {
  const row = await db.selectFrom("meta").select("value").where("key", "=", KEY).executeTakeFirst();
  return row ? JSON.parse(row.value) : defaultChunking;
}

/** Takes up other settings, and marks every document as one to be read again. */
export async function adoptChunking({ db }: Transaction, chunking: Chunking): Promise<void> {
  const value = JSON.stringify(chunking);
  await db
    .insertInto("meta")
    .values({ key: KEY, value })
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
  await db.updateTable("documents").set({ stamp: "", digest: "" }).execute();
  await db.updateTable("files").set({ stamp: "", digest: "" }).execute();
  await db.updateTable("folders").set({ unread: 1 }).execute();
}
