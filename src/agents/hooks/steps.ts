import { isAbsolute, relative, resolve, sep } from "node:path";
import { parseJson } from "../../content/history/transcript.js";
import type { ChatActivity } from "../../core/items/chat-activity.js";
import { limits } from "../../limits.js";
import { type Cues, cuesFrom } from "../context/cues.js";
import type { HookEvent } from "./event.js";
import { tailOf } from "./transcript-tail.js";

const READS_OUTSIDE = /web_?(fetch|search)/i;
/** The argument that best says what a call did, in order of preference. */
const TELLING = ["command", "cmd", "file_path", "path", "url", "query", "pattern", "description"];

const fieldOf = (value: unknown, name: string): unknown =>
  typeof value === "object" && value !== null ? Reflect.get(value, name) : undefined;

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.filter((part) => typeof part === "string").join(" ");
  const text = fieldOf(value, "message") ?? value;
  return typeof text === "string" ? text : "";
}

/** Codex tells a hook no exit code, and has just written it in the transcript. */
export function withExitCode(event: HookEvent): HookEvent {
  const { transcript_path: path, tool_use_id: id, tool_response: output } = event;
  if (!path || !id || event.turn_id === undefined || typeof output !== "string") return event;
  const line = tailOf(path)
    .split("\n")
    .findLast((one) => one.includes(`"CommandExecution","id":"${id}"`));
  const code = fieldOf(fieldOf(fieldOf(parseJson(line ?? ""), "payload"), "item"), "exit_code");
  return code ? { ...event, tool_response: { exit_code: code, message: output } } : event;
}

/** Gemini CLI and Codex have no event for a failure, and tell of it in the tool's response. */
function errorOf({ hook_event_name, error, tool_response: response }: HookEvent) {
  if (hook_event_name === "PostToolUseFailure") return textOf(error);
  if (fieldOf(response, "error")) return textOf(fieldOf(response, "error"));
  const output = textOf(fieldOf(response, "llmContent") ?? response).replace(
    /<\/?untrusted_context>\n?/g,
    "",
  );
  const code =
    fieldOf(response, "exit_code") ??
    /^(?:Exit code:|Process exited with code) (\d+)$/im.exec(output)?.[1];
  if (!Number(code)) return undefined;
  return output || textOf(fieldOf(response, "stderr")) || `Exit code ${code}`;
}

/** The step worth recording in a tool's event: one that failed, or that read outside content. */
export function stepOf(event: HookEvent) {
  if (event.is_interrupt) return undefined;
  const tool = event.tool_name || "tool";
  const error = errorOf(event);
  const outside = READS_OUTSIDE.test(tool);
  if (error === undefined && !outside) return undefined;
  const summary = TELLING.map((name) => textOf(fieldOf(event.tool_input, name))).find(Boolean);
  return {
    tool,
    summary: summary ?? tool,
    failed: error !== undefined,
    ...(error && { error }),
    outside,
  };
}

/** Clients join a server's name and its tool's in their own ways. */
const OWN_TOOL = /acervo[\W_]+(search|read|links|context|remember)$/i;
const REF =
  /\b(?:memory|fact|lesson|note|article):[a-z\d]{10}\b|\b(?:msg|conversation|file):[^\s"\\]+/g;

/** What a call of one of Acervo's own tools looked up or saved. */
export async function memoryUseOf(event: HookEvent): Promise<Omit<ChatActivity, "at"> | undefined> {
  const tool = OWN_TOOL.exec(event.tool_name ?? "")?.[1]?.toLowerCase();
  if (!tool) return undefined;
  const reply = JSON.stringify(event.tool_response ?? "").replaceAll("\\n", " ");
  const refs = [...new Set(reply.match(REF))];
  // A receipt goes on to name the records that are near.
  if (tool === "remember") return { kind: "saved", refs: refs.slice(0, 1) };
  const { redact } = await import("../../text/secrets/secrets.js");
  const asked = textOf(fieldOf(event.tool_input, "query")).slice(0, limits.queryLength);
  const query = redact(asked).text.slice(0, limits.stepLength) || undefined;
  return { kind: "lookup", tool, query, refs: refs.slice(0, limits.mcpHits) };
}

const FILE_FIELDS = ["file_path", "filePath", "absolute_path", "notebook_path", "path"];
const PATCHED = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;
const PATH_LIKE = /(?<=^|[\s"'=])[\w./@-]*[\w-][./][\w./@-]*\w/g;
const MOST_READ = 100_000;

/** The files, command and error in a tool's event. Undefined if it has none. */
export function cuesOf(event: HookEvent, cwd: string, checkout: string): Cues | undefined {
  const { tool_input: input } = event;
  if (event.is_interrupt) return undefined;
  const given = (textOf(fieldOf(input, "command") ?? fieldOf(input, "cmd")) || textOf(input)).slice(
    0,
    MOST_READ,
  );
  const patched = [...given.matchAll(PATCHED)].map(([, path = ""]) => path);
  const command = patched.length > 0 ? "" : given;
  const named = FILE_FIELDS.map((name) => textOf(fieldOf(input, name))).filter(Boolean);
  const files = [...named, ...patched, ...(command.slice(0, 2000).match(PATH_LIKE) ?? [])]
    .map((path) => relative(checkout, resolve(cwd, path)))
    .filter((path) => path !== "" && !path.startsWith("..") && !isAbsolute(path))
    .map((path) => path.replaceAll(sep, "/"));
  const error = errorOf(event) ?? "";
  return files.length > 0 || command || error ? cuesFrom(files, command, error) : undefined;
}
