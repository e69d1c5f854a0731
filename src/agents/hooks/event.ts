import * as z from "zod";

/** Clients add fields and send null for absent ones, and neither may cost the user a context. */
const text = z.string().optional().catch(undefined);
const flag = z.boolean().optional().catch(undefined);

export const hookEvent = z.looseObject({
  hook_event_name: z.string(),
  session_id: text,
  /** Set in a subagent. */
  agent_id: text,
  /** The program that sent it, where the agent's name does not say. */
  client: text,
  /** Set if a script waits for the answer. */
  headless: flag,
  transcript_path: text,
  tool_use_id: text,
  prompt: text,
  tool_name: text,
  tool_input: z.unknown().optional(),
  tool_response: z.unknown().optional(),
  error: z.unknown().optional(),
  is_interrupt: flag,
  stop_hook_active: flag,
});

export type HookEvent = z.output<typeof hookEvent>;

/** What the client reads on stdout. */
export type HookReply =
  | { hookSpecificOutput: { hookEventName: string; additionalContext: string } }
  | { decision: "block" | "deny"; reason: string };
