import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import type { Widen } from "../context/sections.js";
import { type HookEvent, type HookReply, hookEvent } from "./event.js";

type Handler = (session: Session, event: HookEvent, widen: Widen) => Promise<HookReply | undefined>;

const chatRuns = () => import("../store/chat-runs.js");

function adding({ hook_event_name }: HookEvent, text: string): HookReply | undefined {
  if (text === "") return undefined;
  return { hookSpecificOutput: { hookEventName: hook_event_name, additionalContext: text } };
}

/** For work whose failure must not stop the rest of an event's. */
async function orWarn<T>({ workspace }: Session, work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    workspace.warn(toAcervoError(error).message);
    return undefined;
  }
}

const start: Handler = async (session, event, widen) => {
  const { contextCall } = await import("../context/context.js");
  return adding(event, (await contextCall(widen)(session, {})).text);
};

const prompt: Handler = async (session, event, widen) => {
  const { prompt, session_id: chat } = event;
  if (!prompt?.trim()) return undefined;
  const { promptContext } = await import("../context/prompt-context.js");
  const text = await promptContext(session, prompt, widen);
  if (chat) await orWarn(session, async () => (await chatRuns()).noteTask(session, chat, prompt));
  return adding(event, text);
};

const step: Handler = async (session, event) => {
  const { stepOf } = await import("./steps.js");
  const { session_id: chat } = event;
  const made = stepOf(event);
  if (!made || !chat) return undefined;
  await session.workspace.refresh("quick");
  // The agent may draw a lesson from this step at once, so the run must know what it has read.
  const outside = made.outside || (await activityOf(session, event))?.outside === true;
  await (await chatRuns()).recordStep(session, chat, { ...made, outside });
  return undefined;
};

function activityOf(session: Session, { transcript_path: path }: HookEvent) {
  if (!path) return undefined;
  return orWarn(session, async () =>
    (await import("../../content/history/activity.js")).transcriptActivity(path),
  );
}

async function archived(session: Session, { transcript_path: path }: HookEvent) {
  if (!path) return undefined;
  const { archiveTranscript } = await import("../../content/history/archive.js");
  return (await archiveTranscript(session, path)).ref;
}

const archive: Handler = async (session, event) => {
  await archived(session, event);
  return undefined;
};

const stop =
  (decision: "block" | "deny"): Handler =>
  async (session, event) => {
    if (event.stop_hook_active || !event.session_id) return undefined;
    const { reminder } = await import("./reminder.js");
    const reason = await reminder(session, event.session_id, () => activityOf(session, event));
    return reason === undefined ? undefined : { decision, reason };
  };

/** The run is closed first, as a client gives this event little time and an archive can be resumed. */
const end: Handler = async (session, event) => {
  const { session_id: chat } = event;
  if (chat) {
    const outside = (await activityOf(session, event))?.outside === true;
    await orWarn(session, async () => (await chatRuns()).finishChat(session, chat, { outside }));
  }
  const ref = await archived(session, event);
  if (!ref) return undefined;
  await orWarn(session, async () =>
    (await import("../distill/queue.js")).distillLater(session, ref),
  );
  return undefined;
};

/** The names of Claude Code and Codex, then those of Gemini CLI. */
const handlers = new Map<string, Handler>([
  ["SessionStart", start],
  ["UserPromptSubmit", prompt],
  ["PostToolUse", step],
  ["PostToolUseFailure", step],
  ["PreCompact", archive],
  ["Stop", stop("block")],
  ["SessionEnd", end],
  ["BeforeAgent", prompt],
  ["AfterTool", step],
  ["PreCompress", archive],
  ["AfterAgent", stop("deny")],
]);

export const hookCall = (widen: Widen) =>
  operation({
    input: hookEvent,
    access: { agentsToo: "manage" },
    refreshes: true,
    async run(session, event): Promise<{ reply?: HookReply }> {
      if (session.agent === undefined) {
        throw new AcervoError(
          "invalid_input",
          "A hook acts as an agent, and none was named.",
          'Call it as acervo.as("NAME").hook(event).',
        );
      }
      const handler = handlers.get(event.hook_event_name);
      if (!handler) return {};
      // A context refreshes the index itself, and most tool calls leave nothing to record.
      if (handler !== start && handler !== step) await session.workspace.refresh("quick");
      const reply = await handler(session.with({ purpose: "hook" }), event, widen);
      return reply ? { reply } : {};
    },
  });
