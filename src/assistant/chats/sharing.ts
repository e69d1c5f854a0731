import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { AcervoError } from "../../errors.js";
import { newId } from "../../records/refs.js";
import { requireMaker } from "../../team/brain-chats.js";
import { readRoster } from "../../team/roster.js";
import { redact } from "../../text/secrets.js";
import { lineField } from "../../workspace/input.js";
import { operation } from "../../workspace/operation.js";
import type { Workspace } from "../../workspace/workspace.js";
import { replaceCitations } from "../cited-text.js";
import type { ChatMessage } from "./chat.js";
import { chatInput, findHead, readMessages } from "./chat-files.js";
import { changeChat, startChat } from "./chats.js";
import { hasLiveLink } from "./share-links.js";
import { maskedTitle } from "./title.js";

const SECRET_BYTES = 24;

const tokenInput = z.strictObject({ token: lineField() });

const shareInput = chatInput.extend({
  /** With every member, who can then write in it, instead of by a read-only link. */
  workspace: z.boolean().optional(),
});

export type ShareInput = Omit<z.input<typeof shareInput>, "id">;

const hash = (text: string) => createHash("sha256").update(text).digest();

/** The words alone, without secrets. Each field is named, so that one added to messages later stays private. */
function stripped(message: ChatMessage): ChatMessage[] {
  const { author, at } = message;
  const { text } = redact(message.text);
  const said = { id: newId(), author, at };
  if (message.role === "user") return [{ ...said, role: "user", text }];
  if (message.status === "replying" || message.status === "failed" || text === "") return [];
  const nothing = { lookups: [], saves: [], notices: [], citations: [] };
  const words = replaceCitations(text, () => "");
  return [{ ...said, ...nothing, role: "assistant", status: "done", text: words }];
}

async function openLink(workspace: Workspace, token: string) {
  const [id = ""] = token.split("-", 1);
  const head = await findHead(workspace, id);
  const isRight = head?.share && timingSafeEqual(hash(head.share), hash(token));
  if (!isRight || !hasLiveLink(await readRoster(workspace), head)) {
    const hint = "Ask whoever shared the chat for a new link.";
    throw new AcervoError("not_found", "This link does not lead to a chat.", hint);
  }
  const messages = await readMessages(workspace, id);
  return { title: maskedTitle(head, messages), messages: messages.flatMap(stripped) };
}

export const shareChat = operation({
  input: shareInput,
  onlyPeople: "share a chat",
  access: "write",
  run: (session, { id, workspace }) =>
    changeChat(session, id, async (head) => {
      requireMaker(session, head, "share");
      if (workspace) return { workspace };
      return { share: head.share ?? `${id}-${randomBytes(SECRET_BYTES).toString("hex")}` };
    }),
});

export const unshareChat = operation({
  input: shareInput,
  onlyPeople: "stop sharing a chat",
  access: "write",
  run: (session, { id, workspace }) =>
    changeChat(session, id, async (head) => {
      requireMaker(session, head, "stop sharing");
      return workspace ? { workspace: undefined } : { share: undefined };
    }),
});

export const showSharedChat = operation({
  input: tokenInput,
  onlyPeople: "read a chat",
  access: "read",
  // It needs no index, and a visitor must not be able to set one going.
  refreshes: true,
  async run({ workspace }, { token }) {
    const { title, messages } = await openLink(workspace, token);
    return { title, messages: messages.map(({ role, at, text }) => ({ role, at, text })) };
  },
});

export const forkSharedChat = operation({
  input: tokenInput,
  onlyPeople: "fork a chat",
  access: "write",
  run: (session, { token }) => startChat(session, () => openLink(session.workspace, token)),
});
