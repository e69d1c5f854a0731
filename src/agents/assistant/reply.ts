import type { Session } from "../../core/access/session.js";
import { toAcervoError } from "../../errors.js";
import type { ReplyEvent } from "./events.js";
import { type Question, writeReply } from "./reply-writer.js";
import { chatScope } from "./scope.js";

interface ReplyRequest extends Omit<Question, "search"> {
  /** Without one, only the brains set to `always` are in reach, and nothing can be saved. */
  brain?: string | undefined;
}

/** One reply in a chat. It ends with a `done` event, or throws: `conflict` if it was stopped. */
export async function* streamReply(
  session: Session,
  { brain, ...question }: ReplyRequest,
): AsyncGenerator<ReplyEvent, void> {
  try {
    await session.workspace.refresh();
    yield* writeReply(await chatScope(session, brain), question);
  } catch (error) {
    throw toAcervoError(error);
  }
}
