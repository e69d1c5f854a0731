import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "pg";
import { type Embedder, open } from "../../src/index.js";
import { PostgresEngine } from "../../src/storage/postgres/engine.js";
import type { Case } from "./case.js";
import { answers, type CaseWorkspace, embedAll, fill } from "./case-workspace.js";

/** Fills a new schema of `database` with a case. */
export async function openCaseInDatabase(
  one: Case,
  database: string,
  embedder: Embedder,
): Promise<CaseWorkspace> {
  const schema = `bench_${randomBytes(8).toString("hex")}`;
  const url = new URL(database);
  url.searchParams.set("schema", schema);
  const dir = mkdtempSync(join(tmpdir(), "acervo-quality-"));
  const acervo = await open({ dir, databaseUrl: url.href, embedder });
  const discard = async () => {
    await acervo.close();
    rmSync(dir, { recursive: true, force: true });
    const client = new Client(database);
    await client.connect();
    await client.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`).finally(() => client.end());
  };
  try {
    const answerOf = answers(one, await fill(acervo, one));
    await embedAll(acervo, one);
    return { acervo, answerOf, discard, openEngine: () => new PostgresEngine(url.href) };
  } catch (error) {
    await discard();
    throw error;
  }
}
