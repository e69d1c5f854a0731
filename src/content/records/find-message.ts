import type { Session } from "../../core/access/session.js";
import { findItem } from "../../core/items/lookup.js";
import { messageAddresses } from "../../core/items/messages.js";
import { openItem } from "./item-edits.js";

/** The stored message that the id of a `msg:` ref names, if the caller may read it. */
export async function findMessage(session: Session, id: string) {
  for (const address of messageAddresses(id)) {
    const conversation = await findItem(session, address.conversation);
    if (!conversation) continue;
    const { messages } = await openItem(session.workspace, conversation);
    const message = messages?.find((stored) => stored.id === address.message);
    if (message) return { conversation, message };
  }
  return undefined;
}
