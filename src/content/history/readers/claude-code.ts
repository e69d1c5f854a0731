import { join } from "node:path";
import { SUMMARY } from "../../../core/formats/history-file.js";
import { countCall } from "../tool-calls.js";
import {
  type Json,
  objectOf,
  objectsOf,
  type Reader,
  stringOf,
  textsOf,
  timeOf,
} from "../transcript.js";

const TITLE_KEYS = ["customTitle", "aiTitle"];
const NOT_SAID = /^\[Request interrupted by user|^Caveat: The messages below/;

const inTag = (text: string, tag: string) =>
  text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0]?.trim();

/** A slash command is kept as it was typed, if anything was typed after its name. */
function asTyped(text: string): string {
  if (!/^\s*<command-(name|message)>/.test(text)) return NOT_SAID.test(text) ? "" : text;
  const words = inTag(text, "command-args");
  return words ? `${inTag(text, "command-name") ?? ""} ${words}` : "";
}

function speakerOf(line: Json): string {
  if (line.isCompactSummary) return SUMMARY;
  const isDelegated = line.isSidechain && objectOf(line.origin).kind !== "human";
  if (line.type === "assistant") return isDelegated ? "subagent" : "assistant";
  return isDelegated ? "assistant" : "user";
}

function contentOf(line: Json): unknown {
  const { type, prompt, commandMode = "prompt" } = objectOf(line.attachment);
  // What is typed while the agent works is recorded only here.
  if (type === "queued_command" && commandMode === "prompt") return prompt;
  const isTurn = line.type === "user" || line.type === "assistant";
  return isTurn ? objectOf(line.message).content : undefined;
}

export const claudeCode: Reader = {
  app: "claude-code",
  places: (home, env) => [join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects")],
  recognises: (line) =>
    typeof line.type === "string" &&
    ("parentUuid" in line || "uuid" in line || "role" in objectOf(line.message)),
  begin(chat) {
    const titles = new Map<string, string>();
    return (line) => {
      const session = stringOf(line.sessionId);
      // A sub-agent's own file bears the session id of the chat that started it.
      const agent = line.isSidechain ? stringOf(line.agentId) : undefined;
      chat.id ??= agent && !session?.includes(agent) ? `${session ?? "agent"}-${agent}` : session;
      chat.folder ??= stringOf(line.cwd);
      // `claude -p` is "sdk-cli", and the Agent SDK "sdk-ts" or "sdk-py".
      if (stringOf(line.entrypoint)?.startsWith("sdk")) chat.promptedBy = "headless";
      for (const key of TITLE_KEYS) {
        const title = stringOf(line[key]);
        if (title) titles.set(key, title);
      }
      chat.title = TITLE_KEYS.map((key) => titles.get(key)).find(Boolean);

      const content = contentOf(line);
      for (const block of objectsOf(content)) {
        if (/tool_use$/.test(stringOf(block.type) ?? "")) countCall(chat, block.name, block.input);
        if (block.type === "tool_result" && block.is_error) chat.activity.failures++;
      }
      const isNotice = line.isApiErrorMessage || objectOf(line.message).model === "<synthetic>";
      if (line.isMeta || isNotice) return;
      const text = textsOf(content).map(asTyped).join("\n\n");
      if (!text) return;
      const at = timeOf(line.timestamp);
      chat.messages.push({ id: stringOf(line.uuid), speaker: speakerOf(line), at, text });
    };
  },
};
