import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Message } from "../../core/items/item.js";
import { AcervoError } from "../../errors.js";
import { conversationInput, prepareConversation } from "../conversations/conversation-input.js";
import { newMessages } from "../conversations/conversation-repeats.js";
import type { SavedConversation } from "../conversations/conversations.js";
import { present } from "../records/present.js";
import { spokenText } from "./spoken-text.js";
import { plainId, storeChat } from "./store-chat.js";

const chatInput = conversationInput.extend({
  app: z.string().regex(/^[a-z\d][a-z\d-]{0,39}$/, "must be a short name such as my-app"),
});

export type ChatInput = z.input<typeof chatInput>;

const said = (message: Message) => ({ ...message, at: Date.parse(message.at) });

/** Stores plain messages as a chat of the caller's project. The same app and id extend it. */
export const addChat = operation({
  input: chatInput,
  access: { onlyPeople: "writeStores", to: "add to the chat history" },
  async run(session, input): Promise<SavedConversation> {
    const { id, title, messages, redacted } = prepareConversation(
      input,
      Date.now(),
      session.timeZone,
    );
    const spoken = messages.map((message) => ({
      ...message,
      id: plainId(message.id),
      text: spokenText(message.text),
    }));
    const isSaid = (_: unknown, place: number) => spoken[place]?.text !== "";
    const chat = { app: input.app, id, title, folder: session.folder, messages: spoken.map(said) };
    const stored = await storeChat(session, chat, (held) =>
      newMessages(held, spoken.filter(isSaid), input.messages.filter(isSaid)).map(said),
    );
    if (!stored || "forgotten" in stored) {
      throw new AcervoError("invalid_input", "The chat has no text.", "Give at least one message.");
    }
    const item = await present(session, stored.item);
    return { ...item, added: stored.added, ...(redacted > 0 && { redacted }) };
  },
});
