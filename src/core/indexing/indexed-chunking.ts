import type { Transaction } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import { type Chunking, defaultChunking } from "../../text/chunks/chunking.js";

/** Its key in `meta`. */
export const CHUNKING = "chunking";

export const chunkingIn = (value: string | undefined): Chunking =>
  value ? JSON.parse(value) : defaultChunking;

/** How the index cuts prose. It is kept there, so that every process that writes cuts alike. */
export async function indexedChunking(db: Database): Promise<Chunking> {
  const row = await db
    .selectFrom("meta")
    .select("value")
    .where("key", "=", CHUNKING)
    .executeTakeFirst();
  return chunkingIn(row?.value);
}

/** Takes up other settings, and marks every document as one to be read again. */
export async function adoptChunking({ db }: Transaction, chunking: Chunking): Promise<void> {
  const value = JSON.stringify(chunking);
  await db
    .insertInto("meta")
    .values({ key: CHUNKING, value })
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
  await db.updateTable("documents").set({ stamp: "", digest: "" }).execute();
  await db.updateTable("files").set({ stamp: "", digest: "" }).execute();
  await db.updateTable("folders").set({ unread: 1 }).execute();
}
