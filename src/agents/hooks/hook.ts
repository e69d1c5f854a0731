import { spokenText } from "../../content/history/spoken-text.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import type { ChatActivity } from "../../core/items/chat-activity.js";
import { countUses } from "../../core/items/uses.js";
import { projectOf } from "../../core/workspace/project.js";
import { AcervoError, toAcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Moment } from "../context/moment.js";
import type { Widen } from "../context/sections.js";
import { type HookEvent, type HookReply, hookEvent } from "./event.js";
import { givenTo } from "./given.js";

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

const noting = (session: Session, { session_id }: HookEvent, made: Omit<ChatActivity, "at">) =>
  orWarn(session, async () => (await chatRuns()).noteInChat(session, session_id, made));

/** The person or the agent waits for a hook, so it goes without what it cannot do soon. */
const LOCK_WAIT_MS = 250;
const START_LOCK_WAIT_MS = 4000;

async function ifFree(work: () => Promise<unknown>): Promise<void> {
  await work().catch((error: unknown) => {
    if (!(error instanceof AcervoError && error.code === "conflict")) throw error;
  });
}

const start: Handler = async (caller, event, widen) => {
  const session = caller.waitingAtMost(START_LOCK_WAIT_MS);
  const { captureAtStart } = await import("../capture/catch-up.js");
  const { contextOf } = await import("../context/context.js");
  await ifFree(async () => {
    await session.workspace.refresh("quick");
    if (event.agent_id === undefined) await captureAtStart(session);
  });
  const { text, included } = await contextOf(session, {}, widen);
  const refs = included.map(({ ref }) => ref);
  givenTo(session, event).restart(refs);
  await noting(session, event, { kind: "told", moment: "start", refs });
  return adding(event, text);
};

/** Other clients start a chat anew once they have compacted it. Gemini CLI says nothing. */
async function lostBrief(session: Session, event: HookEvent) {
  const { hook_event_name: name, transcript_path: path } = event;
  if (!["BeforeAgent", "AfterTool"].includes(name) || !path) return false;
  const briefedAt = givenTo(session, event).briefedAt() ?? Infinity;
  const { compactedAt } = await import("../../content/history/readers/gemini.js");
  const { tailOf } = await import("./transcript-tail.js");
  return (compactedAt(tailOf(path)) ?? 0) > briefedAt;
}

async function recalling(session: Session, event: HookEvent, moment: Moment, widen: Widen) {
  if (await lostBrief(session, event)) return start(session, event, widen);
  const given = givenTo(session, event);
  const { momentContext } = await import("../context/moment.js");
  await ifFree(() => session.workspace.refresh("quick"));
  const { text, included } = await momentContext(session, moment, given.refs(), widen);
  const refs = included.map(({ ref }) => ref);
  given.add(refs);
  countUses(session.workspace, refs);
  await noting(session, event, {
    kind: "told",
    moment: "cues" in moment ? "tool" : "prompt",
    refs,
  });
  return adding(event, text);
}

const prompt: Handler = async (caller, event, widen) => {
  const session = caller.waitingAtMost(LOCK_WAIT_MS);
  const { session_id: chat, transcript_path: transcript } = event;
  const prompt = spokenText(event.prompt ?? "");
  if (!prompt) return undefined;
  const reply = await recalling(
    session,
    event,
    { query: prompt.slice(0, limits.queryLength) },
    widen,
  );
  const note = async (id: string) => (await chatRuns()).noteTask(session, id, prompt, transcript);
  if (chat) await orWarn(session, () => ifFree(() => note(chat)));
  return reply;
};

const step: Handler = async (session, sent, widen) => {
  const { cuesOf, memoryUseOf, stepOf, withExitCode } = await import("./steps.js");
  const event = withExitCode(sent);
  const { session_id: chat } = event;
  const made = stepOf(event);
  const used = made?.failed ? undefined : await memoryUseOf(event);
  if (used) await noting(session, event, used);
  if (made && chat) {
    await session.workspace.refresh("quick");
    // The agent may draw a lesson from this step at once, so the run must know what it has read.
    const outside = made.outside || (await activityOf(session, event))?.outside === true;
    await (await chatRuns()).recordStep(session, chat, { ...made, outside });
  }
  const cwd = session.folder ?? process.cwd();
  const cues = cuesOf(event, cwd, (await projectOf(session))?.checkout ?? cwd);
  return cues && recalling(session.waitingAtMost(LOCK_WAIT_MS), event, { cues }, widen);
};

const prompterOf = ({ headless }: HookEvent) => (headless ? "headless" : undefined);

async function capture(session: Session, event: HookEvent) {
  const { session_id: chat, transcript_path: path } = event;
  if (!chat || !path) return;
  const { captureChat } = await import("../capture/live-chats.js");
  await orWarn(session, () => captureChat(session, chat, path, prompterOf(event)));
}

function activityOf(session: Session, { transcript_path: path }: HookEvent) {
  if (!path) return undefined;
  return orWarn(session, async () =>
    (await import("../../content/history/activity.js")).transcriptActivity(path),
  );
}

async function archived(session: Session, event: HookEvent) {
  const { transcript_path: path } = event;
  if (!path) return undefined;
  const { archiveTranscript } = await import("../../content/history/archive.js");
  return (await archiveTranscript(session, path, prompterOf(event))).ref;
}

const archive: Handler = async (session, event) => {
  await archived(session, event);
  return undefined;
};

/** A reminder makes the agent answer again, so it is only for a chat that a person is known to hold. */
const stop: Handler = async (session, event) => {
  await capture(session, event);
  if (event.stop_hook_active || event.headless || !event.session_id) return undefined;
  const { reminder } = await import("./reminder.js");
  const reason = await reminder(session, event.session_id, () => activityOf(session, event));
  return reason === undefined ? undefined : { decision: "block", reason };
};

/** A prompt that is piped to Gemini CLI leaves no sign, but such a run has only one turn. */
const turnEnded: Handler = async (session, event, widen) => {
  const stop_hook_active = givenTo(session, event).endTurn() || event.stop_hook_active;
  const reply = await stop(session, { ...event, stop_hook_active }, widen);
  return reply && { ...reply, decision: "deny" };
};

/** The run is closed first, as a client gives this event little time and an archive can be resumed. */
const end: Handler = async (session, event) => {
  const { session_id: chat } = event;
  if (chat) {
    const outside = (await activityOf(session, event))?.outside === true;
    await orWarn(session, async () => (await chatRuns()).finishChat(session, chat, { outside }));
  }
  givenTo(session, event).forget();
  const ref = await archived(session, event);
  await capture(session, event);
  if (!ref) return undefined;
  await orWarn(session, async () =>
    (await import("../distill/queue.js")).distillLater(session, ref),
  );
  return undefined;
};

/** The names of Claude Code and Codex, then those of Gemini CLI. */
const handlers = new Map<string, Handler>([
  ["SessionStart", start],
  ["SubagentStart", start],
  ["UserPromptSubmit", prompt],
  ["PostToolUse", step],
  ["PostToolUseFailure", step],
  ["PreCompact", archive],
  ["Stop", stop],
  ["SessionEnd", end],
  ["BeforeAgent", prompt],
  ["AfterTool", step],
  ["PreCompress", archive],
  ["AfterAgent", turnEnded],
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
      if (![start, prompt, step].includes(handler)) await session.workspace.refresh("quick");
      const reply = await handler(
        session.with({ purpose: "hook", client: event.client }),
        event,
        widen,
      );
      return reply ? { reply } : {};
    },
  });
