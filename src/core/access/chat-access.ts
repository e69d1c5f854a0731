import { AcervoError } from "../../errors.js";
import type { ChatInfo, ChatMessage } from "../formats/chat.js";
import { findHead, noSuchChat } from "../formats/chat-files.js";
import type { Workspace } from "../workspace/workspace.js";
import { isPersonal, OWNER_HANDLE } from "./brain-owner.js";
import type { Session } from "./session.js";

export const isMaker = (session: Session, head: ChatInfo) =>
  (head.maker ?? OWNER_HANDLE) === session.handle;

/** A chat may quote any brain, so a token that is limited to some opens none. */
export const mayOpen = (session: Session, head: ChatInfo) =>
  !session.actor.limits.brains && (head.workspace === true || isMaker(session, head));

/** Another person's chat is answered for as one that does not exist. */
export async function openHead(session: Session, id: string): Promise<ChatInfo> {
  const head = await findHead(session.workspace, id);
  if (!head || !mayOpen(session, head)) throw noSuchChat(id);
  return head;
}

/** Whose each of these chats is, if it exists. Undefined stands for the whole workspace. */
export async function holdersOfChats(workspace: Workspace, ids: string[]) {
  const holders: (string | undefined)[] = [];
  for (const id of ids) {
    try {
      const head = await findHead(workspace, id);
      if (head) holders.push(head.workspace ? undefined : (head.maker ?? OWNER_HANDLE));
    } catch (error) {
      if (!(error instanceof AcervoError)) throw error;
      // A damaged chat names no maker, and is the owner's to delete.
      holders.push(OWNER_HANDLE);
    }
  }
  return holders;
}

export function requireMaker(session: Session, head: ChatInfo, action: string): void {
  if (isMaker(session, head)) return;
  const message = `Only the person who started a chat can ${action} it.`;
  throw new AcervoError("not_permitted", message, "Ask them, or fork the chat.");
}

/** What the maker's new chat says of them. The owner's chats need not say. */
export function makerField(session: Session): Pick<ChatInfo, "maker"> {
  if (session.actor.limits.brains) {
    const message = "This token is limited to certain brains, and cannot use chats.";
    throw new AcervoError("not_permitted", message, "Use `ask`, or a token without that limit.");
  }
  return session.handle === OWNER_HANDLE ? {} : { maker: session.handle };
}

/** Keeps personal brains, and what they once answered, out of a chat that others can open. */
export function requireFitToShare(head: ChatInfo, messages: ChatMessage[]): void {
  if (!head.workspace && !head.share) return;
  const used = messages.map((message) => (message.role === "user" ? undefined : message.brain));
  if (![head.brain, head.deletedBrain, ...used].some(isPersonal)) return;
  throw new AcervoError(
    "conflict",
    "A chat that others can open cannot use a personal brain, or have used one.",
    "Start another chat, with a workspace brain to share it or unshared for a personal one.",
  );
}
