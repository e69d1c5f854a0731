import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SUMMARY } from "../../../core/formats/history-file.js";
import { countCall } from "../tool-calls.js";
import {
  type Json,
  objectOf,
  objectsOf,
  parseJson,
  type Reader,
  stringOf,
  textsOf,
  timeOf,
} from "../transcript.js";

const speakers = new Map([
  ["user", "user"],
  ["gemini", "assistant"],
  ["model", "assistant"],
]);

const REFERENCED_FILES = "--- Content from referenced files ---";

/** What Gemini CLI has the model say after a summary, which is the only mark that it compacted a chat. */
const AFTER_SUMMARY = "Got it. Thanks for the additional context!";
/** The turns that it keeps are written again at once, under new ids. */
const REWRITTEN_WITHIN_MS = 1000;

/** When the chat in these lines was last compacted. */
export function compactedAt(lines: string): number | undefined {
  const line = lines.split("\n").findLast((one) => one.includes(`{"text":"${AFTER_SUMMARY}"}`));
  return timeOf(objectOf(parseJson(line ?? "")).timestamp);
}

export const gemini: Reader = {
  app: "gemini",
  places(home, env) {
    const projects = join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp");
    const names = existsSync(projects) ? readdirSync(projects) : [];
    return names.map((name) => join(projects, name, "chats"));
  },
  recognises: (entry) => "sessionId" in entry && ("projectHash" in entry || "startTime" in entry),
  begin(chat) {
    // A message is written again whenever one of its tool calls moves on.
    const outcomes = new Map<unknown, unknown>();
    let compacted: number | undefined;
    const add = (message: Json) => {
      for (const call of objectsOf(message.toolCalls)) {
        const key = call.id ?? outcomes.size;
        if (!outcomes.has(key)) countCall(chat, call.name, call.args);
        if (call.status === "error" && outcomes.get(key) !== "error") chat.activity.failures++;
        outcomes.set(key, call.status);
      }
      const speaker = speakers.get(stringOf(message.type) ?? "");
      const content = [message.displayContent, message.content, message.parts];
      const texts = content.map(textsOf).find((found) => found.length > 0) ?? [];
      const [text] = texts.join("\n\n").split(REFERENCED_FILES, 1);
      if (!speaker || !text) return;
      const at = timeOf(message.timestamp);
      const last = chat.messages.at(-1);
      if (text === AFTER_SUMMARY && last) {
        [last.speaker, compacted] = [SUMMARY, at];
        return;
      }
      const isFresh = compacted === undefined || (at ?? 0) - compacted > REWRITTEN_WITHIN_MS;
      if (!isFresh && chat.messages.some((one) => one.text === text && one.id !== message.id))
        return;
      const isSummary = text.trimStart().startsWith("<state_snapshot>");
      chat.messages.push({
        id: stringOf(message.id),
        speaker: isSummary ? SUMMARY : speaker,
        at,
        text,
      });
    };
    return (entry) => {
      const fields = objectOf(entry.$set ?? entry);
      chat.id ??= stringOf(fields.sessionId);
      chat.folderHash ??= stringOf(fields.projectHash);
      chat.started ??= timeOf(fields.startTime);
      if (fields.kind === "subagent") chat.promptedBy = "subagent";
      chat.title = stringOf(fields.summary) ?? chat.title;
      for (const message of objectsOf(fields.messages ?? entry)) add(message);
    };
  },
};
