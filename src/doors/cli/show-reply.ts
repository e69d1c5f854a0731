import type { ChatEvent, ReplyEvent } from "../../index.js";
import type { Output } from "./output.js";

function asideOf(event: ChatEvent | ReplyEvent): string | undefined {
  switch (event.type) {
    case "lookup":
      return `Looked up "${event.lookup.query}": ${event.lookup.count} found`;
    case "saved":
      return `Proposed ${event.ref}, to decide in \`acervo review\`: ${event.text}`;
    case "notice":
      return event.message;
    case "done": {
      const { usage, status } = "reply" in event ? event.reply : { ...event, status: "done" };
      return usage ? `${usage.input} tokens in, ${usage.output} out` : `The reply was ${status}.`;
    }
    default:
      return undefined;
  }
}

/** Streams a reply to stdout, and all that goes with it to stderr. */
export async function showReply(events: AsyncIterable<ChatEvent | ReplyEvent>, output: Output) {
  let isMidLine = false;
  const endLine = () => {
    if (isMidLine) output.stream("\n");
    isMidLine = false;
  };
  try {
    for await (const event of events) {
      if (event.type === "text") {
        output.stream(event.delta);
        isMidLine = !event.delta.endsWith("\n");
      }
      const aside = asideOf(event);
      if (aside === undefined) continue;
      endLine();
      output.aside(aside);
    }
  } finally {
    endLine();
  }
}
