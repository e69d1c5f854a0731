import { forgottenMark, isHistory } from "../../core/access/history-scope.js";
import type { Session } from "../../core/access/session.js";
import { readItems } from "../../core/items/lookup.js";
import { redact } from "../../text/secrets/secrets.js";
import { openItem } from "../records/item-edits.js";
import type { AppChat } from "./read-chats.js";
import { spokenText } from "./spoken-text.js";
import { chatId, plainId } from "./store-chat.js";

/** What storing a chat of an export would come to, going by its id and those of its messages. */
export async function previewChat({ workspace, device }: Session, chat: AppChat) {
  const said = chat.messages.filter(({ text }) => spokenText(text));
  if (said.length === 0) return undefined;
  const ref = `conversation:${chatId(chat.app, chat.id ?? "")}`;
  const forgotten = forgottenMark(ref);
  if (await workspace.device.engine.documents.stamp(forgotten)) return { forgotten };
  const namesakes = await readItems((await device.itemsForChecks()).where("ref", "=", ref));
  const earlier = namesakes.find(({ brain }) => isHistory(brain));
  const { messages = [] } = earlier ? await openItem(workspace, earlier) : {};
  const held = new Set(messages.map(({ id }) => id));
  const fresh = said.filter(({ id = "" }) => !held.has(plainId(id)));
  const change = fresh.length > 0 ? "updated" : "unchanged";
  return {
    outcome: earlier ? change : "imported",
    added: fresh.length,
    redacted: fresh.reduce((sum, { text }) => sum + redact(spokenText(text)).count, 0),
  } as const;
}
