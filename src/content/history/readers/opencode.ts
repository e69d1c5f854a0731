import { join } from "node:path";
import { SUMMARY } from "../../../core/formats/history-file.js";
import { countCall } from "../tool-calls.js";
import {
  isJson,
  objectOf,
  objectsOf,
  type Reader,
  stringOf,
  textsOf,
  timeOf,
} from "../transcript.js";

/** What a session is called until the model has named it. */
const UNNAMED = /^(New|Child) session - \d{4}-/;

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
    for (const message of objectsOf(entry.messages)) {
      const info = objectOf(message.info);
      const parts = objectsOf(message.parts);
      for (const part of parts.filter(({ type }) => type === "tool")) {
        const { input, status, metadata } = objectOf(part.state);
        countCall(chat, part.tool, input);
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
