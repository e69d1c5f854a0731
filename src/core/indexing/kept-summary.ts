import type { Database } from "../../storage/tables.js";

/** What a model wrote about a brain, and the files that it was written from. */
interface KeptSummary {
  /** Empty if what the model wrote was of no use. */
  text: string;
  paths: string[];
}

const keyOf = (brain: string) => `summary:${brain}`;

export async function keptSummary(db: Database, brain: string): Promise<KeptSummary | undefined> {
  const query = db.selectFrom("meta").select("value").where("key", "=", keyOf(brain));
  const row = await query.executeTakeFirst();
  return row && JSON.parse(row.value);
}

export async function keepSummary(db: Database, brain: string, summary: KeptSummary) {
  await db
    .insertInto("meta")
    .values({ key: keyOf(brain), value: JSON.stringify(summary) })
    .onConflict((on) => on.doNothing())
    .execute();
}

/** Runs in the transaction that indexes these paths, so no summary outlives what it describes. */
export async function dropSummaries(db: Database, paths: string[]): Promise<void> {
  const brains = new Set(paths.flatMap((path) => /^brains\/([^/]+)/.exec(path)?.[1] ?? []));
  if (brains.size === 0) return;
  await db
    .deleteFrom("meta")
    .where("key", "in", [...brains].map(keyOf))
    .execute();
}
