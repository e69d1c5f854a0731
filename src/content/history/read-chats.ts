import {
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { OWN_RUN_OPENING } from "../../own-runs.js";
import { decodeText } from "../../text/decode.js";
import { refusal } from "../../text/documents/refusal.js";
import { jsonEntries } from "./json-entries.js";
import { readers } from "./readers/index.js";
import { databaseSessions, storageSessions } from "./readers/opencode-stores.js";
import { spokenText } from "./spoken-text.js";
import { type Chat, type Json, newChat, type Reader } from "./transcript.js";

/** How many entries may stand before the first that shows whose file it is. */
const MOST_UNKNOWN = 1000;

const ZSTD = "\x28\xb5\x2f\xfd";

export type AppChat = Chat & { app: string };

interface Listeners {
  onDamage?(): void;
  onBytes?(count: number): void;
}

function signatureOf(file: string): string {
  const start = Buffer.alloc(15);
  const descriptor = openSync(file, "r");
  try {
    return start.toString("latin1", 0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

async function* chunksOf(file: string, { onBytes }: Listeners): AsyncGenerator<Buffer> {
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) {
    onBytes?.(chunk.length);
    yield chunk;
  }
}

async function* entriesAt(path: string, listeners: Listeners): AsyncGenerator<Json> {
  const { onDamage = () => {} } = listeners;
  const stats = statSync(path);
  if (stats.isDirectory()) return yield* storageSessions(path);
  if (!stats.isFile()) throw refusal("It is not a file.", "Name a file or a folder.");
  const signature = signatureOf(path);
  if (signature === "SQLite format 3") return yield* databaseSessions(path);
  if (signature.startsWith(ZSTD)) {
    const { expanded } = await import("./zstd.js");
    return yield* jsonEntries(expanded(chunksOf(path, listeners)), onDamage);
  }
  if (!signature.startsWith("PK")) return yield* jsonEntries(chunksOf(path, listeners), onDamage);
  const { conversationFiles } = await import("./export-zip.js");
  for await (const entry of conversationFiles(path)) {
    // The checksum is known only at the end, and no chat of a damaged file may be stored.
    await finished(Readable.from(entry.chunks()).resume());
    yield* jsonEntries(entry.chunks(), onDamage);
  }
}

/** Gemini CLI names the project in a file beside its `chats` folder. */
function markedFolder(path: string): string | undefined {
  const marker = join(path, "..", "..", ".project_root");
  return existsSync(marker) ? decodeText(readFileSync(marker)).trim() || undefined : undefined;
}

/** A run of the client that Acervo itself made is no chat, and gives no messages. */
function finishedChat(chat: Chat, { app }: Reader): AppChat {
  const prompt = chat.messages.find(({ speaker, text }) => speaker === "user" && spokenText(text));
  const isOwnRun = spokenText(prompt?.text ?? "").startsWith(OWN_RUN_OPENING);
  return { ...chat, app, ...(isOwnRun && { messages: [] }) };
}

/** The chats in a transcript, an export, or OpenCode's database or storage folder. */
export async function* readChats(path: string, listeners: Listeners = {}): AsyncGenerator<AppChat> {
  const waiting: Json[] = [];
  let reader: Reader | undefined;
  let chat = newChat();
  let add: ((entry: Json) => void) | undefined;
  for await (const entry of entriesAt(path, listeners)) {
    reader ??= readers.find((known) => known.recognises(entry));
    if (waiting.push(entry) > MOST_UNKNOWN) return;
    if (!reader) continue;
    add ??= reader.begin(chat);
    for (const next of waiting.splice(0)) add(next);
    if (!reader.wholeChats) continue;
    yield finishedChat(chat, reader);
    [chat, add] = [newChat(), undefined];
  }
  if (!reader || reader.wholeChats) return;
  if (chat.folderHash) chat.folder ??= markedFolder(path);
  yield finishedChat(chat, reader);
}
