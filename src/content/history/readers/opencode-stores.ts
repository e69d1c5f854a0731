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

export function* databaseSessions(file: string): Generator<Json> {
  const sqlite: typeof import("@photostructure/sqlite") = createRequire(import.meta.url)(
    "@photostructure/sqlite",
  );
  let database: InstanceType<typeof sqlite.DatabaseSync> | undefined;
  try {
    database = new sqlite.DatabaseSync(file, { readOnly: true, timeout: 5000 });
    const messages = database.prepare("SELECT * FROM message WHERE session_id = ? ORDER BY id");
    const parts = database.prepare("SELECT data FROM part WHERE message_id = ? ORDER BY id");
    const dataOf = (row: Json) => objectOf(parseJson(stringOf(row.data) ?? ""));
    const timed = (row: Json) => ({ time: { created: row.time_created } });
    for (const session of database.prepare("SELECT * FROM session").all()) {
      const rows: Json[] = messages.all(session.id);
      // The time in an id wraps around every two years.
      rows.sort((a, b) => Number(a.time_created ?? 0) - Number(b.time_created ?? 0));
      yield {
        info: { ...timed(session), ...session },
        messages: rows.map((row) => ({
          info: { ...timed(row), ...dataOf(row), id: row.id },
          parts: parts.all(row.id).map(dataOf).filter(isText),
        })),
      };
    }
  } catch (error) {
    throw refusal(`It cannot be read as OpenCode's database (${detailOf(error)}).`);
  } finally {
    database?.close();
  }
}
