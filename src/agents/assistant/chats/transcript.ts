import { storeChat } from "../../../content/history/store-chat.js";
import type { Said } from "../../../content/history/transcript.js";
import { ASSISTANT_PARTITION } from "../../../core/access/history-scope.js";
import type { ScopedStore } from "../../../core/access/scoped-store.js";
import type { Session } from "../../../core/access/session.js";
import type { ChatInfo, ChatMessage } from "../../../core/formats/chat.js";
import { SUMMARY } from "../../../core/formats/history-file.js";
import { maskedTitle } from "./title.js";

const APP = "acervo";

function saidIn(message: ChatMessage): Said[] {
  const at = Date.parse(message.at);
  const said = { id: message.id, speaker: message.role, at, text: message.text };
  if (message.role === "assistant") return message.status === "failed" ? [] : [said];
  return message.summary ? [{ ...message.summary, speaker: SUMMARY, at }, said] : [said];
}

/** History only grows, so it also keeps what an edit or a new try took out of the chat. */
export async function keepTranscript(session: Session, head: ChatInfo, messages: ChatMessage[]) {
  // The history is the owner's alone, and the chat of a member is not for them to find there.
  if (!session.mayUseDevice) return;
  const { id } = head;
  const title = maskedTitle(head, messages);
  const chat = {
    app: APP,
    partition: ASSISTANT_PARTITION,
    id,
    title,
    messages: messages.flatMap(saidIn),
  };
  await storeChat(session, chat);
}

export const findTranscript = async (store: ScopedStore, id: string) =>
  (await store.itemsForChecks())
    .select(["ref", "path"])
    .where("ref", "=", `conversation:${APP}-${id}`)
    .where("brain", "=", ASSISTANT_PARTITION)
    .executeTakeFirst();
