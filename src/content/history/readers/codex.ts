import { join } from "node:path";
import { SUMMARY } from "../../../core/formats/history-file.js";
import { spokenText } from "../spoken-text.js";
import { countCall } from "../tool-calls.js";
import {
  type Chat,
  isJson,
  type Json,
  objectOf,
  type Reader,
  stringOf,
  textsOf,
  timeOf,
} from "../transcript.js";

const NOT_SAID = /^\s*(# AGENTS\.md instructions|<(skill|user_shell_command|\/?image)[ >])/;
const FAILED = /^(Process exited with code|Exit code:) -?[1-9]|"exit_code": ?-?[1-9]/m;

const speakers = new Map([
  ["user", "user"],
  ["user_message", "user"],
  ["UserMessage", "user"],
  ["assistant", "assistant"],
  ["agent_message", "assistant"],
  ["AgentMessage", "assistant"],
]);

/** A message may be recorded in up to three ways, which `channel` tells apart. */
function saidIn(line: Json, payload: Json) {
  if (line.type === "compacted") {
    return { channel: "compacted", speaker: SUMMARY, content: payload.message };
  }
  const said = (channel: string, who: unknown, content: unknown) => {
    const speaker = speakers.get(stringOf(who) ?? "");
    return speaker ? { channel, speaker, content } : undefined;
  };
  if (payload.type === "message") return said("response", payload.role, payload.content);
  if (line.type !== "event_msg") return undefined;
  const item = objectOf(payload.item);
  return payload.type === "item_completed"
    ? said("item", item.type, item.content)
    : said("event", payload.type, payload.message);
}

function countTools(chat: Chat, payload: Json): void {
  const type = stringOf(payload.type) ?? "";
  // Codex's own models call their tools from a script.
  const script = payload.name === "exec" ? (stringOf(payload.input) ?? "") : "";
  const scripted = [...script.matchAll(/\btools\.(\w+)\(/g)].map(([, name]) => name);
  for (const name of scripted) countCall(chat, name, script);
  if (type.endsWith("_call") && scripted.length === 0) {
    countCall(chat, payload.name ?? type, payload.arguments ?? payload.input ?? payload.action);
  }
  const starts = textsOf(payload.output).slice(0, 2);
  if (type.endsWith("_call_output") && starts.some((text) => FAILED.test(text)))
    chat.activity.failures++;
}

function prompterOf({ source, originator }: Json): Chat["promptedBy"] {
  if (source === "mcp" || "subagent" in objectOf(source)) return "subagent";
  return source === "exec" || originator === "codex_exec" ? "headless" : undefined;
}

export const codex: Reader = {
  app: "codex",
  places: (home, env) =>
    ["sessions", "archived_sessions"].map((name) =>
      join(env.CODEX_HOME || join(home, ".codex"), name),
    ),
  recognises: (line) =>
    (isJson(line.payload) &&
      /^(session_meta|response_item|event_msg)$/.test(stringOf(line.type) ?? "")) ||
    ("instructions" in line && "id" in line && "timestamp" in line),
  begin(chat) {
    const sightings = new Map<string, Map<string, number>>();
    /** A copy on another channel is the same message. One on the same channel was said again. */
    const isNew = (key: string, channel: string) => {
      const counts = sightings.get(key) ?? new Map<string, number>();
      const most = Math.max(0, ...counts.values());
      const count = (counts.get(channel) ?? 0) + 1;
      sightings.set(key, counts.set(channel, count));
      return count > most;
    };
    return (line) => {
      // The first versions wrote each payload bare, after a header with no type.
      const payload = isJson(line.payload) ? line.payload : line;
      if (line.type === "session_meta" || line.type === undefined) {
        chat.id ??= stringOf(payload.id);
        chat.started ??= timeOf(line.timestamp);
        chat.promptedBy ??= prompterOf(payload);
      }
      chat.folder ??= stringOf(payload.cwd);
      chat.title = stringOf(payload.thread_name) ?? chat.title;
      if (line.type !== "event_msg") countTools(chat, payload);
      const said = saidIn(line, payload);
      if (!said) return;
      const parts = textsOf(said.content).filter((part) => !NOT_SAID.test(part));
      const text = spokenText(parts.join("\n\n"));
      if (!text || !isNew(`${said.speaker} ${text.replace(/\s+/g, "")}`, said.channel)) return;
      chat.messages.push({ speaker: said.speaker, at: timeOf(line.timestamp), text });
    };
  },
};
