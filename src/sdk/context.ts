import type { ContextInput } from "../context/context.js";
import type { HookEvent } from "../hooks/event.js";
import type { Session } from "../workspace/session.js";

export function contextApi(session: Session) {
  return {
    /** What an agent should know before it starts, within a budget of tokens. */
    context: async (input: ContextInput = {}) =>
      (await import("../context/context.js")).buildContext(session, input),
    /** Handles an event of Claude Code, Codex or Gemini CLI. `reply` is what the client should read. */
    hook: async (event: HookEvent) => (await import("../hooks/hook.js")).handleHook(session, event),
  };
}
