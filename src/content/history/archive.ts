import { existsSync } from "node:fs";
import { requireDevice } from "../../core/access/rights.js";
import type { Session } from "../../core/access/session.js";
import { readChats } from "./read-chats.js";
import { storeChat } from "./store-chat.js";
import type { Chat } from "./transcript.js";

/** Who writes the prompts, where the client has told a hook and its transcript does not say. */
type Prompter = Chat["promptedBy"];

function storeHere(session: Session, chat: Chat & { app: string }, prompter: Prompter) {
  const isHere = chat.folder !== undefined && existsSync(chat.folder);
  const folder = isHere ? chat.folder : (session.folder ?? chat.folder);
  return storeChat(session, { ...chat, folder, promptedBy: chat.promptedBy ?? prompter });
}

/** Stores what is new in the chat that the caller is in. Undefined if it is empty, or was forgotten. */
export async function archiveChat(
  session: Session,
  chat: Chat & { app: string },
  prompter?: Prompter,
) {
  requireDevice(session);
  const stored = await storeHere(session, chat, prompter);
  return stored && "item" in stored ? stored.item : undefined;
}

/** The same for that chat's transcript. */
export async function archiveTranscript(
  session: Session,
  path: string,
  prompter?: Prompter,
): Promise<{ ref?: string; added: number }> {
  requireDevice(session);
  await session.workspace.refresh();
  for await (const chat of readChats(path)) {
    const stored = await storeHere(session, chat, prompter);
    if (stored && "item" in stored) return { ref: stored.item.ref, added: stored.added };
  }
  return { added: 0 };
}
