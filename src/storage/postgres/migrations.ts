import { createHash } from "node:crypto";
import { AcervoError } from "../../errors.js";
import { firstFiles } from "../manifest.js";
import type { Address } from "./address.js";
import type { Query } from "./connection.js";
import { applyChanges } from "./documents.js";
import { migrations } from "./schema.js";

/** Advisory locks are numbers, shared by the whole database. */
export function lockKey(...names: string[]): string {
  const hash = createHash("sha256").update(["acervo", ...names].join("/"));
  return `'${hash.digest().readBigInt64BE()}'::bigint`;
}

/** Begins a transaction, and waits until no other writer of the workspace is in one. */
export const beginWrite = ({ schema }: Address) =>
  `BEGIN; SELECT pg_advisory_xact_lock(${lockKey(schema)});`;

/** Refuses a schema that this release could damage. With `before`, that is run first in the same round trip. */
export async function checkVersion(
  query: Query,
  { schema, label }: Address,
  before = "",
): Promise<number> {
  const results = await query<{ version: number }>(
    `${before} SELECT version FROM "${schema}".acervo_version`,
  );
  const version = [results].flat().at(-1)?.rows[0]?.version ?? 0;
  if (version <= migrations.length) return version;
  throw new AcervoError(
    "configuration",
    `The workspace at ${label} has schema version ${version}, and this release of Acervo reads up to ${migrations.length}.`,
    "Upgrade Acervo to a newer release. Nothing was changed.",
  );
}

async function versionOf(query: Query, address: Address): Promise<number> {
  const { rows } = await query<{ tablename: string }>(
    "SELECT tablename FROM pg_tables WHERE schemaname = $1",
    [address.schema],
  );
  if (rows.length === 0) return 0;
  if (rows.some((row) => row.tablename === "acervo_version")) return checkVersion(query, address);
  throw new AcervoError(
    "configuration",
    `The schema at ${address.label} holds another program's tables.`,
    "Name a new schema with ?schema=NAME in ACERVO_DATABASE_URL. Nothing was changed.",
  );
}

async function requireVectors(query: Query, { label }: Address): Promise<void> {
  const refusal = (fault: string, hint: string) =>
    new AcervoError("configuration", `PostgreSQL at ${label} ${fault}.`, hint);
  const installed = async () => {
    const { rows } = await query<{ version: string; schema: string; usable: boolean }>(
      `SELECT extversion AS version, extnamespace::regnamespace::text AS schema,
         has_schema_privilege(extnamespace, 'USAGE') AS usable
       FROM pg_extension WHERE extname = 'vector'`,
    );
    return rows[0];
  };
  if (!(await installed())) {
    // Every workspace in the database shares the extension.
    await query(`SELECT pg_advisory_xact_lock(${lockKey()})`);
    await query("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public").catch((error: Error) => {
      throw refusal(
        `lacks the pgvector extension, and it could not be added (${(error.cause instanceof Error ? error.cause : error).message})`,
        "Install pgvector 0.8 or later there, and run `CREATE EXTENSION vector` in this database as a superuser.",
      );
    });
  }
  const { version = "", schema, usable } = (await installed()) ?? {};
  if (/^0\.[0-7]\./.test(version)) {
    const hint = "Install pgvector 0.8 or later, and run `ALTER EXTENSION vector UPDATE`.";
    throw refusal(`has pgvector ${version}, which is too old`, hint);
  }
  if (!usable) {
    const hint = `Run \`GRANT USAGE ON SCHEMA ${schema} TO\` that user.`;
    throw refusal(`has pgvector in the schema ${schema}, which Acervo's user may not use`, hint);
  }
}

async function createSchema(query: Query, address: Address): Promise<void> {
  const { rows } = await query<{ encoding: string; present: boolean }>(
    `SELECT current_setting('server_encoding') AS encoding,
       EXISTS (SELECT FROM pg_namespace WHERE nspname = $1) AS present`,
    [address.schema],
  );
  if (rows[0]?.encoding !== "UTF8") {
    const message = `The database at ${address.label} has the encoding ${rows[0]?.encoding}.`;
    throw new AcervoError("configuration", message, "Use one created with ENCODING 'UTF8'.");
  }
  await requireVectors(query, address);
  // IF NOT EXISTS would need a right that the owner of a schema made for them may lack.
  if (!rows[0].present) await query(`CREATE SCHEMA "${address.schema}"`);
  await query("CREATE TABLE acervo_version AS SELECT 0 AS version");
}

/**
 * Brings the schema to this release's version, all or nothing. Of servers that start together, one
 * does it and the others wait. After a failure, the caller must discard the connection.
 */
export async function migrate(query: Query, address: Address): Promise<void> {
  if ((await versionOf(query, address)) === migrations.length) return;
  await query(beginWrite(address));
  const version = await versionOf(query, address);
  if (version === 0) await createSchema(query, address);
  for (const migration of migrations.slice(version)) await query(migration);
  for (const file of version === 0 ? firstFiles() : []) {
    await applyChanges(query, [{ kind: "write", ...file }]);
  }
  await query("UPDATE acervo_version SET version = $1", [migrations.length]);
  await query("COMMIT");
}
