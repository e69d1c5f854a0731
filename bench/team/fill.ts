import { createHash } from "node:crypto";
import { join } from "node:path";
import { Client } from "pg";
import type { Embedder } from "../../src/index.js";
import { migrations } from "../../src/storage/postgres/schema.js";
import type { Build } from "../speed/builds.js";
import type { Corpus } from "../speed/corpus.js";
import { MESSAGES_PER_CONVERSATION, standIn } from "../speed/fill.js";
import { CACHE } from "../speed/places.js";

interface Fill {
  build: Build;
  database: string;
  dir: string;
  corpus: Corpus;
  model: Embedder;
  size: number;
}

const report = (text: string) => console.error(`${new Date().toISOString().slice(11, 19)} ${text}`);

/** Where a filled database is kept. One with other tables is not used again. */
export function keptAt({ name }: Build, size: number): string {
  if (name === "beside") return join(CACHE, "team", `beside-${size}`);
  const tables = createHash("sha256").update(migrations.join()).digest("hex").slice(0, 8);
  return join(CACHE, "team", `postgres-${size}-${tables}`);
}

/** Returns their definitions, if this build has any. Building one at the end, as a restore does, is far quicker. */
async function dropVectorIndexes(client: Client): Promise<string[]> {
  const { rows } = await client.query<{ name: string; definition: string }>(
    `SELECT format('%I.%I', schemaname, indexname) AS name, indexdef AS definition
     FROM pg_indexes WHERE indexdef LIKE '%USING hnsw%'`,
  );
  for (const { name } of rows) await client.query(`DROP INDEX ${name}`);
  return rows.map(({ definition }) => definition);
}

/** Stores `size` passages with their vectors, and does what autovacuum would do in time. */
export async function fill({ build, database, dir, corpus, model, size }: Fill): Promise<void> {
  let lastStep = "";
  const acervo = await build.open({
    dir,
    databaseUrl: database,
    embedder: await standIn(corpus, model, size),
    onProgress({ task, done, total }) {
      const step = `${task}: ${Math.floor((done / total) * 10) * 10}%`;
      if (step !== lastStep) report(step);
      lastStep = step;
    },
  });
  const client = new Client(database);
  client.on("error", ({ message }) => report(message));
  await client.connect();
  try {
    const indexes: string[] = [];
    for (let from = 0; from < size; from += MESSAGES_PER_CONVERSATION) {
      if (from % 10_000 === 0) report(`Storing passages: ${from} of ${size}`);
      const count = Math.min(MESSAGES_PER_CONVERSATION, size - from);
      await acervo.conversations.add(corpus.conversation(from, count));
      if (from > 0) continue;
      // The first vectors make the index.
      await acervo.sync();
      indexes.push(...(await dropVectorIndexes(client)));
    }
    await client.query("ANALYZE");
    const { pending, warnings } = await acervo.sync();
    if (pending > 0) throw new Error(`${pending} passages have no vector. ${warnings.join(" ")}`);
    report("Building the vector index");
    for (const definition of indexes) await client.query(definition);
    await client.query("VACUUM ANALYZE");
    await client.query("CHECKPOINT");
  } finally {
    await client.end();
    await acervo.close();
  }
}
