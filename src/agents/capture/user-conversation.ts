import * as z from "zod";
import { conversationInput } from "../../content/conversations/conversation-input.js";
import {
  type SavedConversation,
  storeConversation,
} from "../../content/conversations/conversations.js";
import { operation } from "../../core/access/operation.js";
import { AcervoError } from "../../errors.js";

const input = conversationInput.extend({
  /** For an end user, whether what they state in the new messages is kept as memories. It is unless this is false. */
  capture: z.boolean().optional(),
  /** For an end user, has the chat model pick what to keep instead, if there is one. */
  distill: z.boolean().optional(),
});

export type ConversationInput = z.input<typeof input>;

export interface Learned {
  /** The memories that an end user's messages gave. */
  captured?: { ref: string; text: string }[];
  warnings?: string[];
}

export const addConversation = operation({
  input,
  access: { agentsToo: "write" },
  async run(session, { capture, distill, ...given }): Promise<SavedConversation & Learned> {
    const { endUser } = session.actor;
    if (!endUser && (capture || distill)) {
      throw new AcervoError(
        "invalid_input",
        "`capture` and `distill` are for the conversations of an application's user.",
        "Name the user, or leave them out. Nothing was changed.",
      );
    }
    const { saved, fresh } = await storeConversation(session, given);
    if (!endUser || fresh.length === 0 || !(distill || (capture ?? true))) return saved;
    const { learnFrom } = await import("./user-statements.js");
    return { ...saved, ...(await learnFrom(session, saved.ref, fresh, distill ?? false)) };
  },
});
