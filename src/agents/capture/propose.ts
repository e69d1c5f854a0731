import { openItem } from "../../content/records/item-edits.js";
import type { Session } from "../../core/access/session.js";
import { noteActivity } from "../../core/items/chat-activity.js";
import { holdsQuote } from "../../core/items/gist.js";
import type { StoredItem } from "../../core/items/item.js";
import { idOf } from "../../core/items/refs.js";
import { REDACTED } from "../../text/secrets/values.js";
import { saveCaptured } from "./save-captured.js";
import { kindOf } from "./statements.js";

interface Source {
  agent: string;
  conversation: StoredItem;
  run?: StoredItem | undefined;
}

/**
 * Proposes what the person stated in an archived chat, and returns how many proposals are new.
 * One that held a secret is dropped.
 */
export async function propose(session: Session, source: Source, statements: string[]) {
  const { agent, conversation, run } = source;
  const { messages = [] } = await openItem(session.workspace, conversation);
  let proposed = 0;
  for (const text of statements) {
    const message = messages.findLast((one) => one.speaker === "user" && holdsQuote(one, text));
    if (!message || text.includes(REDACTED)) continue;
    const saved = await saveCaptured(session, {
      agent,
      text,
      quote: text,
      message: `msg:${idOf(conversation.ref)}/${message.id}`,
      kind: kindOf(text),
      origin: "person",
      outside: run?.outside,
      run: run?.ref,
    });
    if (saved.outcome !== "proposed") continue;
    proposed++;
    if (run) noteActivity(session.workspace, run.ref, { kind: "saved", refs: [saved.ref] });
  }
  return proposed;
}
