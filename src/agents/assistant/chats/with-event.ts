import type { ChatEvent, ChatReply } from "../../../core/formats/chat.js";

/** The reply, one event later. */
export function withEvent(reply: ChatReply, event: ChatEvent): ChatReply {
  switch (event.type) {
    case "started":
      return reply;
    case "text":
      return { ...reply, text: reply.text + event.delta };
    case "lookup":
      return { ...reply, lookups: [...reply.lookups, event.lookup] };
    case "saved": {
      const { ref, text, kind } = event;
      return { ...reply, saves: [...reply.saves, { ref, text, kind }] };
    }
    case "notice": {
      const { code, message } = event;
      return { ...reply, notices: [...reply.notices, { code, message }] };
    }
    case "done":
      return event.reply;
  }
}
