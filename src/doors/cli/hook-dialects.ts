import { spawnSync } from "node:child_process";
import type { HookEvent, HookReply } from "../../index.js";

// The hook speaks as Claude Code does. Codex and Gemini CLI come close, and the editors differ.

type Sent = Record<string, unknown>;

/** Only Cursor gives its version, only Codex numbers turns, and of the rest only Claude Code gives no time. */
export function senderOf(event: Sent): string {
  if (event.cursor_version !== undefined) return "cursor";
  if (event.timestamp !== undefined) {
    return event.hookEventName !== undefined || /copilot/i.test(String(event.transcript_path))
      ? "vscode"
      : "gemini";
  }
  const isCodex =
    event.turn_id !== undefined || /[/\\]rollout-[^/\\]*$/.test(String(event.transcript_path));
  return isCodex ? "codex" : "claude-code";
}

function fromCursor(event: Sent): Sent {
  const name = String(event.hook_event_name);
  const [root] = Array.isArray(event.workspace_roots) ? event.workspace_roots : [];
  return {
    hook_event_name:
      name === "beforeSubmitPrompt"
        ? "UserPromptSubmit"
        : name.replace(/^./, (first) => first.toUpperCase()),
    session_id: event.conversation_id ?? event.session_id,
    cwd: event.cwd || root,
    error: event.error_message,
  };
}

/** Only Gemini CLI's command line says that it is headless, which matters where its chat is stored. */
function fromGemini({ hook_event_name: name }: Sent): Sent {
  const stores = ["PreCompress", "AfterAgent", "SessionEnd"].includes(String(name));
  if (!stores || !process.env.GEMINI_SESSION_ID) return {};
  const { stdout } = spawnSync("ps", ["-ww", "-o", "args=", "-p", String(process.ppid)]);
  return { headless: / (-[a-z]*p|--prompt)[ =]/.test(String(stdout)) };
}

/** The editors' transcripts are in no format that Acervo reads. */
export function readDialect(client: string, event: Sent): HookEvent {
  const own = {
    cursor: () => ({ ...fromCursor(event), transcript_path: undefined }),
    gemini: () => fromGemini(event),
    vscode: () => ({
      hook_event_name: event.hook_event_name ?? event.hookEventName,
      session_id: event.session_id ?? event.sessionId,
      transcript_path: undefined,
    }),
    "claude-code": () =>
      process.env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk") ? { headless: true } : {},
  }[client];
  return { ...event, ...own?.() } as HookEvent;
}

export function writeDialect(client: string, event: HookEvent, reply: HookReply): object {
  if ("hookSpecificOutput" in reply) {
    return client === "cursor"
      ? { additional_context: reply.hookSpecificOutput.additionalContext }
      : reply;
  }
  // Claude Code shows a block as an error. The versions that number prompts also take a plain note.
  if (client !== "claude-code" || event.prompt_id === undefined) return reply;
  return {
    hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext: reply.reason },
  };
}
