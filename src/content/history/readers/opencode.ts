import { join } from "node:path";
import { SUMMARY } from "../../../core/formats/history-file.js";
import { countCall } from "../tool-calls.js";
import {
  isJson,
  type Json,
  objectOf,
  objectsOf,
  type Reader,
  stringOf,
  textsOf,
  timeOf,
} from "../transcript.js";

/** What a session is called until the model has named it. */
const UNNAMED = /^(New|Child) session - \d{4}-/;

/** OpenCode 2 has a message's role as its `type`, and its parts inside it. */
function infoAndParts(message: Json): { info: Json; parts: Json[] } {
  if (isJson(message.info)) return { info: message.info, parts: objectsOf(message.parts) };
  const { id, time, type, status, summary, text, content } = message;
  // A compaction that is still running has only the start of its summary.
  const isSummary = type === "compaction" && status !== "running";
  const info = { id, time, role: isSummary ? "assistant" : type, summary: isSummary };
  return { info, parts: objectsOf(content ?? { type: "text", text: summary ?? text }) };
}

/** Reads `opencode export`. The database and the older storage are first put in that shape. */
export const opencode: Reader = {
  app: "opencode",
  places: (home, env) =>
    ["opencode.db", "storage"].map((name) =>
      join(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode", name),
    ),
  recognises: (entry) => isJson(entry.info) && Array.isArray(entry.messages),
  wholeChats: true,
  begin: (chat) => (entry) => {
    const session = objectOf(entry.info);
    const title = stringOf(session.title);
    chat.id = stringOf(session.id);
    chat.title = title && UNNAMED.test(title) ? undefined : title;
    if (stringOf(session.parentID ?? session.parent_id)) chat.promptedBy = "subagent";
    chat.folder = stringOf(session.directory);
    chat.started = timeOf(objectOf(session.time).created);
    for (const { info, parts } of objectsOf(entry.messages).map(infoAndParts)) {
      for (const part of parts.filter(({ type }) => type === "tool")) {
        const { input, status, metadata } = objectOf(part.state);
        countCall(chat, part.tool ?? part.name, input);
        if (status === "error" || objectOf(metadata).exit) chat.activity.failures++;
      }
      if (info.role !== "user" && info.role !== "assistant") continue;
      // In a user's turn, synthetic parts are the files and reminders that OpenCode attached.
      const own = parts.filter((part) => !(part.synthetic && info.role === "user"));
      chat.messages.push({
        id: stringOf(info.id),
        speaker: info.summary === true ? SUMMARY : info.role,
        at: timeOf(objectOf(info.time).created),
        text: textsOf(own).join("\n\n"),
      });
    }
  },
};
