import type { HookEvent } from "./event.js";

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

/** Gemini CLI and Codex have no event for a failure, and tell of it in the tool's response. */
function errorOf({ hook_event_name, error, tool_response: response }: HookEvent) {
  if (hook_event_name === "PostToolUseFailure") return textOf(error);
  if (fieldOf(response, "error")) return textOf(fieldOf(response, "error"));
  const output = textOf(fieldOf(response, "llmContent") ?? response);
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
