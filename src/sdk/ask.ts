import type { AskOptions } from "../assistant/ask.js";
import type { ReplyEvent } from "../assistant/events.js";
import type { Session } from "../workspace/session.js";

export function askApi(session: Session) {
  const asking = () => import("../assistant/ask.js");
  return {
    /** Has the chat model answer a question from memory, citing refs that exist. */
    ask: async (question: string, options: AskOptions = {}) =>
      (await asking()).answer(session, { ...options, question }),
    /** The same as it happens: look-ups, the text in pieces, and last a `done` event. */
    async *askStream(question: string, options: AskOptions = {}): AsyncIterable<ReplyEvent> {
      yield* await (await asking()).streamAnswer(session, { ...options, question });
    },
  };
}
