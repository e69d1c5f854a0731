import { sql } from "kysely";
import type { Transaction } from "../../storage/engine.js";
import type { Workspace } from "../workspace/workspace.js";
import { indexAll } from "./catch-up.js";
import { Pending } from "./statement-rows.js";

/** Makes the next reading of these documents take nothing over but their vectors. */
async function distrust({ db, passages }: Transaction, paths: string[]): Promise<void> {
  await db.updateTable("documents").set({ digest: "" }).where("path", "in", paths).execute();
  const items = await db.selectFrom("items").select("id").where("path", "in", paths).execute();
  await passages.remove(items.map(({ id }) => id));
}

async function dropOrphans({ db, passages }: Transaction): Promise<void> {
  const items = db.selectFrom("items").select("id").whereRef("items.id", "=", sql.ref("item"));
  const gone = await db
    .withTables<{ passages: { item: number } }>()
    .selectFrom("passages")
    .select("item")
    .distinct()
    .where((eb) => eb("item", "!=", 0).and(eb.not(eb.exists(items))))
    .execute();
  await passages.remove(gone.map(({ item }) => item));
  for (const table of ["labels", "links", "statements"] as const) {
    await db
      .deleteFrom(table)
      .where((eb) => eb.not(eb.exists(items)))
      .execute();
  }
}

/**
 * Reads every document and indexed file again, and returns how many documents there are. Each one's
 * rows are replaced within one short transaction, so other calls go on, and always find it.
 */
export async function rebuild(workspace: Workspace): Promise<number> {
  const known = await workspace.db
    .selectFrom("documents")
    .select("path")
    .union((eb) =>
      eb.selectFrom("items").select("path").where("type", "not in", ["file", "entities"]),
    )
    .orderBy("path")
    .execute();
  const paths = known.map(({ path }) => path);
  await indexAll(workspace, paths, (batch) =>
    workspace.transact((tx) =>
      batch(async (some) => {
        await distrust(tx, some);
        await workspace.index(tx, some);
      }),
    ),
  );
  await workspace.transact(async (tx) => {
    await dropOrphans(tx);
    await tx.db.updateTable("statements").set({ pending: Pending.itself }).execute();
    await tx.db.updateTable("files").set({ stamp: "", digest: "" }).execute();
  });
  await workspace.upkeep.indexFolders(workspace);
  return paths.length;
}
