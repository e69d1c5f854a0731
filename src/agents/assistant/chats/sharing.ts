import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import * as z from "zod";
import { requireMaker } from "../../../core/access/chat-access.js";
import { operation } from "../../../core/access/operation.js";
import { readRoster } from "../../../core/access/roster.js";
import type { ChatMessage } from "../../../core/formats/chat.js";
import { chatInput, findHead, readMessages } from "../../../core/formats/chat-files.js";
import { newId } from "../../../core/items/refs.js";
import { lineField } from "../../../core/workspace/input.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import { AcervoError } from "../../../errors.js";
import { redact } from "../../../text/secrets/secrets.js";
import { replaceCitations } from "../cited-text.js";
import { changeChat, startChat } from "./chats.js";
import { hasLiveLink } from "./share-links.js";
import { maskedTitle } from "./title.js";

const SECRET_BYTES = 24;

const tokenInput = z.strictObject({ token: lineField() });

const shareInput = chatInput.extend({
  /** With every member, who can then write in it, instead of by a read-only link. */
  workspace: z.boolean().optional(),
});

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
  access: { onlyPeople: "write", to: "share a chat" },
  run: (session, { id, workspace }) =>
    changeChat(session, id, async (head) => {
      requireMaker(session, head, "share");
      if (workspace) return { workspace };
      return { share: head.share ?? `${id}-${randomBytes(SECRET_BYTES).toString("hex")}` };
    }),
});

export const unshareChat = operation({
  input: shareInput,
  access: { onlyPeople: "write", to: "stop sharing a chat" },
  run: (session, { id, workspace }) =>
    changeChat(session, id, async (head) => {
      requireMaker(session, head, "stop sharing");
      return workspace ? { workspace: undefined } : { share: undefined };
    }),
});

export const showSharedChat = operation({
  input: tokenInput,
  access: { onlyPeople: "read", to: "read a chat" },
  // It needs no index, and whoever has only a link must not be able to start indexing.
  refreshes: true,
  async run({ workspace }, { token }) {
    const { title, messages } = await openLink(workspace, token);
    return { title, messages: messages.map(({ role, at, text }) => ({ role, at, text })) };
  },
});

export const forkSharedChat = operation({
  input: tokenInput,
  access: { onlyPeople: "writeOutsideBrains", to: "fork a chat" },
  run: (session, { token }) => startChat(session, () => openLink(session.workspace, token)),
});
