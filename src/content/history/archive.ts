import { existsSync } from "node:fs";
import { requireDevice } from "../../core/access/rights.js";
import type { Session } from "../../core/access/session.js";
import { readChats } from "./read-chats.js";
import { storeChat } from "./store-chat.js";

/** Stores what is new in the transcript of the chat that the caller is in. */
export async function archiveTranscript(
  session: Session,
  path: string,
): Promise<{ ref?: string; added: number }> {
  requireDevice(session);
  await session.workspace.refresh();
  for await (const chat of readChats(path)) {
    const isHere = chat.folder !== undefined && existsSync(chat.folder);
    const folder = isHere ? chat.folder : (session.folder ?? chat.folder);
    const stored = await storeChat(session, { ...chat, folder });
    if (stored && "item" in stored) return { ref: stored.item.ref, added: stored.added };
  }
  return { added: 0 };
}
