import { isUtf8 } from "node:buffer";
import type { Appending, Documents, Transaction } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import { PREVIEW_MESSAGES } from "../formats/conversation-file.js";
import { renderMessages, splitMessages } from "../formats/message-markdown.js";
import type { Message, ParsedItem, StoredItem } from "../items/item.js";
import { holdsNow } from "../items/life-cycles.js";
import { messagePassage } from "./passages.js";

// A message joins a long conversation without the rest being read, written or indexed again.

const OPENING_BYTES = 8192;
const [LINE_FEED, RETURN] = [10, 13];
/** A file's start, up to the time in its `updated`. All such times have one length. */
const UP_TO_UPDATED =
  /^---\n(?:(?!---).*\n)*?updated: "?(?<time>\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z)(?="?\n)/;

/** Notes that a conversation's file is sound, and written as Acervo writes one. */
export async function markAppendable(
  { db }: Transaction,
  item: number,
  parsed: ParsedItem,
  bytes: Uint8Array,
) {
  if ((parsed.messages?.length ?? 0) <= PREVIEW_MESSAGES || parsed.problem || parsed.item.fault)
    return;
  if (bytes.at(-1) !== LINE_FEED || bytes.includes(RETURN) || !isUtf8(bytes)) return;
  await db.insertInto("labels").values({ item, kind: "appendable", value: "" }).execute();
}

interface MessageRow {
  item: number;
  position: number;
  message: string;
  speaker: string;
  at: number;
  text: string;
}

/** The first and last messages, as many as `ids` and one more, and those whose ids are or start as these. */
async function excerpt(
  db: Database,
  item: number,
  count: number,
  ids: string[],
): Promise<Message[]> {
  const messages = db
    .withTables<{ passages: MessageRow }>()
    .selectFrom("passages")
    .select(["position", "message", "speaker", "at", "text"])
    .where("item", "=", item);
  const queries = [
    messages.where("position", "<=", ids.length),
    messages.where("position", ">=", count - ids.length),
    // An id that was derived from a text counts its repeats after a hyphen.
    ...ids.flatMap((id) => {
      const [hash] = /^[\da-f]{16}(?=-|$)/.exec(id) ?? [];
      return hash ? messages.where("message", ">=", hash).where("message", "<", `${hash}.`) : [];
    }),
    messages.where("message", "in", ids),
  ];
  const found = new Map<number, Message>();
  for (const query of queries) {
    for (const { position, message, speaker, at, text } of await query.execute()) {
      found.set(position, { id: message, speaker, at: new Date(at).toISOString(), text });
    }
  }
  return [...found].sort(([a], [b]) => a - b).map(([, message]) => message);
}

/** Past this many messages in a call, reading the whole file is no slower. */
const MOST_APPENDED = 200;

/** Opens a conversation for these messages to be appended, if its file allows that. Call it under the lock. */
export async function openForAppending(
  db: Database,
  documents: Documents,
  item: StoredItem,
  given: Message[],
) {
  // What conflict markers mean for a file is decided by reading all of it.
  if (given.length > MOST_APPENDED || given.some(({ text }) => /^(<{7}|>{7})/m.test(text)))
    return undefined;
  const row = await db
    .selectFrom("items")
    .innerJoin("documents", "documents.path", "items.path")
    .innerJoin("labels", "labels.item", "items.id")
    .select(["items.id", "documents.stamp"])
    .where("items.path", "=", item.path)
    .where("labels.kind", "=", "appendable")
    .where("labels.value", "=", "")
    .executeTakeFirst();
  const file = row && (await documents.opening(item.path, OPENING_BYTES));
  if (!row || file?.stamp !== row.stamp) return undefined;
  const start = UP_TO_UPDATED.exec(Buffer.from(file.bytes).toString());
  if (!start?.groups?.time) return undefined;
  const [before, time] = [start[0].slice(0, -start.groups.time.length), start.groups.time];
  return {
    size: file.size,
    /** All of them that bear on whether the given ones are new. */
    messages: await excerpt(
      db,
      row.id,
      item.messageCount ?? 0,
      given.map(({ id }) => id),
    ),
    change: (messages: Message[], updated: string): Appending => ({
      kind: "append",
      path: item.path,
      opening: before + (updated.length === time.length ? updated : time),
      content: `\n${renderMessages(messages)}`,
    }),
  };
}

export async function indexAppended(tx: Transaction, documents: Documents, change: Appending) {
  const { path } = change;
  const { messages } = splitMessages(change.content);
  const held = tx.db.selectFrom("items").select(["id", "data"]).where("path", "=", path);
  const { id, data } = await held.executeTakeFirstOrThrow();
  const item: StoredItem = JSON.parse(data);
  const count = item.messageCount ?? 0;
  const changed = UP_TO_UPDATED.exec(`${change.opening}\n`)?.groups?.time ?? "";
  const updated = [item.created, changed, item.decisions.at(-1)?.at ?? ""].sort().at(-1);
  const grown = JSON.stringify({ ...item, messageCount: count + messages.length, updated });
  await tx.db.updateTable("items").set({ data: grown }).where("id", "=", id).execute();
  const owner = { id, path, brain: item.brain, inForce: holdsNow(item) };
  await tx.passages.append(owner, count, messages.map(messagePassage));
  const read = { stamp: (await documents.stamp(path)) ?? "", digest: "" };
  await tx.db.updateTable("documents").set(read).where("path", "=", path).execute();
}
