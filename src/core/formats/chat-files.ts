import * as z from "zod";
import { AcervoError, asWarning } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { CHATS_ROOT } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { isGeneratedId } from "../items/refs.js";
import { lineField } from "../workspace/input.js";
import type { Workspace } from "../workspace/workspace.js";
import {
  type ChatInfo,
  type ChatMessage,
  type ChatReply,
  type ChatVersion,
  headSchema,
  messagesSchema,
  replySchema,
  versionsSchema,
} from "./chat.js";

// A chat is several files, so that neither a list nor a reply under way pays for its length.

/** A reply whose process has not been heard from for this long is taken to have died. */
const ABANDONED_MS = 30_000;
/** Chats stay on the device, even when the workspace is kept in git. */
const IGNORE_FILE = `${CHATS_ROOT}/.gitignore`;

export const chatFolder = (id: string) => `${CHATS_ROOT}/${id}`;
const headFile = (id: string) => `${chatFolder(id)}/chat.json`;
const messagesFile = (id: string) => `${chatFolder(id)}/messages.json`;
const versionsFile = (id: string) => `${chatFolder(id)}/versions.json`;
const draftFile = (id: string) => `${chatFolder(id)}/reply.json`;

const draftSchema = z.object({
  heard: z.number(),
  reply: replySchema,
  /** The id of the stored reply that this one is to replace, if it comes to anything. */
  replaces: z.string().optional(),
});

export const chatInput = z.strictObject({ id: lineField() });

const interruption = {
  code: "unexpected",
  message: "The reply was cut short, as Acervo was closed while it was being written.",
  hint: "Your message is kept. Try again.",
};

async function readJson<T>(workspace: Workspace, path: string, schema: z.ZodType<T>) {
  const document = await workspace.engine.documents.read(path, limits.conversationBytes);
  if (!document) return undefined;
  try {
    return schema.parse(JSON.parse(decodeText(document.bytes)), { jitless: true });
  } catch (cause) {
    const hint = "Mend it in an editor, or delete the chat.";
    throw new AcervoError("configuration", `${path} is damaged.`, hint, { cause });
  }
}

function writeJson(path: string, value: unknown): Change {
  const content = `${JSON.stringify(value, null, 2)}\n`;
  if (Buffer.byteLength(content) <= limits.conversationBytes) {
    return { kind: "write", path, content };
  }
  const message = `The chat would be over the limit of ${limits.conversationBytes / 1e6} MB.`;
  throw new AcervoError("invalid_input", message, "Go on in a new chat.");
}

export async function findHead(workspace: Workspace, id: string): Promise<ChatInfo | undefined> {
  const head = isGeneratedId(id) ? await readJson(workspace, headFile(id), headSchema) : undefined;
  return head && { ...head, id };
}

export const noSuchChat = (id: string) =>
  new AcervoError("not_found", `There is no chat "${id}".`, "Choose one from the list of chats.");

export async function readHead(workspace: Workspace, id: string): Promise<ChatInfo> {
  const head = await findHead(workspace, id);
  if (!head) throw noSuchChat(id);
  return head;
}

/** One damaged chat does not hide the others. */
export async function allHeads(workspace: Workspace): Promise<ChatInfo[]> {
  const heads: ChatInfo[] = [];
  for (const path of await workspace.engine.documents.list(CHATS_ROOT)) {
    const [, id = ""] = path.split("/");
    if (path !== headFile(id)) continue;
    try {
      const head = await findHead(workspace, id);
      if (head) heads.push(head);
    } catch (error) {
      if (!(error instanceof AcervoError)) throw error;
      workspace.warn(asWarning(error));
    }
  }
  return heads;
}

export const readDraft = (workspace: Workspace, id: string) =>
  readJson(workspace, draftFile(id), draftSchema);

/** The messages without a reply that is under way, and with the one that it is to replace. */
export const readStored = async (workspace: Workspace, id: string) =>
  (await readJson(workspace, messagesFile(id), messagesSchema)) ?? [];

export const readVersions = async (workspace: Workspace, id: string) =>
  (await readJson(workspace, versionsFile(id), versionsSchema)) ?? [];

export async function readMessages(workspace: Workspace, id: string): Promise<ChatMessage[]> {
  // The draft is read first: a reply that ends in between is then seen twice, and not missed.
  const draft = await readDraft(workspace, id);
  const messages = await readStored(workspace, id);
  if (!draft || messages.at(-1)?.id === draft.reply.id) return messages;
  if (Date.now() - draft.heard < ABANDONED_MS) {
    return [...messages.filter((message) => message.id !== draft.replaces), draft.reply];
  }
  if (draft.replaces !== undefined) return messages;
  return [...messages, { ...draft.reply, status: "failed", error: interruption }];
}

export const isUnderWay = (message: ChatMessage | undefined): message is ChatReply =>
  message?.role === "assistant" && message.status === "replying";

/** The messages of a chat that is about to be changed, which no reply may be under way in. */
export async function settledMessages(workspace: Workspace, id: string): Promise<ChatMessage[]> {
  const messages = await readMessages(workspace, id);
  if (!isUnderWay(messages.at(-1))) return messages;
  const hint = "Wait for it to end, or stop it.";
  throw new AcervoError("conflict", "A reply is still being written in this chat.", hint);
}

export const writeHead = (head: ChatInfo) => writeJson(headFile(head.id), headSchema.parse(head));

export const writeMessages = (id: string, messages: ChatMessage[]) =>
  writeJson(messagesFile(id), messages);

export const writeVersions = (id: string, versions: ChatVersion[]) =>
  writeJson(versionsFile(id), versions);

export const writeDraft = (id: string, reply: ChatReply, replaces: string | undefined) =>
  writeJson(draftFile(id), { heard: Date.now(), reply, replaces });

export const removeDraft = (id: string): Change => ({ kind: "remove", path: draftFile(id) });

export async function keepOutOfGit(workspace: Workspace): Promise<Change[]> {
  if (await workspace.engine.documents.stamp(IGNORE_FILE)) return [];
  return [{ kind: "write", path: IGNORE_FILE, content: "*\n" }];
}
