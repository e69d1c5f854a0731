import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { decodeText } from "../../../text/decode.js";
import { detailOf, refusal } from "../../../text/documents/refusal.js";
import { type Json, objectOf, parseJson, stringOf, timeOf } from "../transcript.js";

// Both give each session in the shape of `opencode export`.

/** Tool output is most of a session's size, and is never stored. */
const isText = (part: Json) => part.type === "text";

function jsonIn(folder: string): Json[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => objectOf(parseJson(decodeText(readFileSync(join(folder, name))))));
}

export const isStorage = (folder: string) =>
  ["session", "message"].every((name) => existsSync(join(folder, name)));

export function* storageSessions(storage: string): Generator<Json> {
  const below = (kind: string, { id }: Json) => {
    const name = stringOf(id);
    return name && name === basename(name) && name !== ".."
      ? jsonIn(join(storage, kind, name))
      : [];
  };
  const sent = (info: Json) => timeOf(objectOf(info.time).created) ?? 0;
  for (const session of jsonIn(join(storage, "session"))) {
    const messages = below("message", session)
      .sort((a, b) => sent(a) - sent(b))
      .map((info) => ({ info, parts: below("part", info).filter(isText) }));
    yield { info: session, messages };
  }
}

type Database = InstanceType<typeof import("@photostructure/sqlite").DatabaseSync>;

const dataOf = (row: Json) => objectOf(parseJson(stringOf(row.data) ?? ""));
const timed = (row: Json) => ({ time: { created: row.time_created } });
const byTime = (a: Json, b: Json) => Number(a.time_created ?? 0) - Number(b.time_created ?? 0);

/**
 * OpenCode 1 has `session`, `message` and `part`, and OpenCode 2 `session_v2` and `session_message`.
 * The second copies the first's sessions once, with their ids, and either may then go on with one.
 */
function* sessionsIn(database: Database): Generator<Json> {
  const tables = database.prepare("SELECT name FROM sqlite_master").all();
  const has = (table: string) => tables.some(({ name }) => name === table);
  if (!has("session") && !has("session_v2")) throw new Error("it has no table of sessions");
  const reading = (table: string, clauses = "") => {
    const query = has(table) ? database.prepare(`SELECT * FROM ${table} ${clauses}`) : undefined;
    return (...ids: string[]): Json[] => query?.all(...ids) ?? [];
  };
  const firstRows = reading("message", "WHERE session_id = ? ORDER BY id");
  const secondRows = reading("session_message", "WHERE session_id = ? ORDER BY seq");
  const parts = reading("part", "WHERE message_id = ? ORDER BY id");
  const byId = (rows: Json[]) => rows.map((row) => [String(row.id), row] as const);
  const second = new Map(byId(reading("session_v2")()));
  for (const [id, session] of new Map([...byId(reading("session")()), ...second])) {
    const older = new Map(byId(firstRows(id)));
    // OpenCode 1 may echo its messages into `session_message`, under other ids.
    const newer = second.has(id) || older.size === 0 ? secondRows(id) : [];
    const rows = [...older.values(), ...newer.filter((row) => !older.has(String(row.id)))];
    // The time in an id wraps around every two years.
    if (older.size > 0) rows.sort(byTime);
    const messages = rows.map((row) => {
      const info = { ...timed(row), ...dataOf(row), id: row.id };
      if (!older.has(String(row.id))) return { ...info, type: row.type };
      return { info, parts: parts(String(row.id)).map(dataOf).filter(isText) };
    });
    yield { info: { ...timed(session), ...session }, messages };
  }
}

export function* databaseSessions(file: string): Generator<Json> {
  const sqlite: typeof import("@photostructure/sqlite") = createRequire(import.meta.url)(
    "@photostructure/sqlite",
  );
  let database: Database | undefined;
  try {
    database = new sqlite.DatabaseSync(file, { readOnly: true, timeout: 5000 });
    yield* sessionsIn(database);
  } catch (error) {
    throw refusal(`It cannot be read as OpenCode's database (${detailOf(error)}).`);
  } finally {
    database?.close();
  }
}
