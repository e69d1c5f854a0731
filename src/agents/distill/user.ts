import { Requests } from "../../content/model-requests.js";
import type { Session } from "../../core/access/session.js";
import type { Message } from "../../core/items/item.js";
import { ChatFault, chatModel } from "../../models/chat-model.js";
import { chatState } from "../../models/chat-settings.js";
import { isUser } from "../../search/speakers.js";
import { partsOf } from "./plan.js";
import { DISTILL_USER, type Point, promptFor, readPoints } from "./prompt.js";

export type Said = Omit<Point, "isLesson">;

const INSTEAD = "so statements were captured word for word instead.";

/** What the chat model keeps of an end user's messages, and the messages that it did not read. */
export async function distillUser({ workspace }: Session, messages: Message[]) {
  const said: Said[] = [];
  const { chat } = await workspace.settings();
  if (chatState(chat).state !== "ready") {
    return { said, unread: messages, warnings: [`There is no chat model, ${INSTEAD}`] };
  }
  const waiting = new Set(
    partsOf(messages).filter((part) => part.some(({ message }) => isUser(message.speaker))),
  );
  let reason: string | undefined;
  try {
    const requests = new Requests(workspace, await chatModel(chat), 1);
    await requests.each("Reading chats", [...waiting], async (part) => {
      // What the assistant said is no evidence about the user.
      const own = part.filter(({ message }) => isUser(message.speaker));
      const question = { system: DISTILL_USER, prompt: promptFor(part) };
      const found = await requests.answer("", question, (reply) => readPoints(reply, own));
      if (found) waiting.delete(part);
      said.push(...(found?.points ?? []));
    });
    reason = requests.failed[0]?.reason;
  } catch (error) {
    if (!(error instanceof ChatFault)) throw error;
    reason = error.message;
  }
  const unread = [...new Set([...waiting].flat().map(({ message }) => message))];
  return { said, unread, warnings: reason ? [`The chat model failed, ${INSTEAD} ${reason}`] : [] };
}
