import type { transcriptActivity } from "../../content/history/activity.js";
import type { Session } from "../../core/access/session.js";
import { CLOSING, OPENING } from "../context/frame.js";
import { activeAgent, chatState, markNudged, recordStep } from "../store/chat-runs.js";

type Activity = Awaited<ReturnType<typeof transcriptActivity>>;

/** Without an edit, fewer calls than this are a quick look and not work. */
const WORK_CALLS = 5;

const FINDINGS =
  "Nothing from this chat has been saved to Acervo. If you found out something that a later chat " +
  "will need, such as how the project is built, tested or run, or what the user decided or " +
  "prefers, save each point now with Acervo's `remember` tool.";
const LESSON =
  "A step failed. If that taught you something, save it with `remember`, type `lesson` and " +
  'store `agent`, worded as "When …: …".';
const WAY_OUT = "If nothing is worth keeping, just finish. You will not be asked again.";

/** What to ask of an agent that is about to stop, at most once in a chat. */
export async function reminder(
  session: Session,
  chat: string,
  readActivity: () => Promise<Activity | undefined> | undefined,
): Promise<string | undefined> {
  const { workspace } = session;
  // With agent memory off there is no run, and so nowhere to note that it was asked.
  if (!(await workspace.settings()).hooks.remind) return undefined;
  if (!(await activeAgent(session))) return undefined;
  const state = await chatState(session, chat);
  if (state.nudged || state.saved > 0) return undefined;
  const {
    toolCalls = 0,
    edits = 0,
    failures = 0,
    outside,
    promptedBy,
  } = (await readActivity()) ?? {};
  if (promptedBy) return undefined;
  const failed = state.failed + failures > 0;
  if (!failed && edits === 0 && toolCalls < WORK_CALLS) return undefined;

  // A lesson needs a failed step to link to, and must be marked if it may rest on outside content.
  if (failures > 0 && state.failed === 0) {
    const summary = `Calls that failed, by the transcript: ${failures}`;
    await recordStep(session, chat, { tool: "transcript", summary, failed: true, outside });
  } else if (outside) {
    const summary = "Read outside content";
    await recordStep(session, chat, { tool: "transcript", summary, failed: false, outside });
  }
  await markNudged(session, chat);
  return [OPENING, FINDINGS, ...(failed ? [LESSON] : []), WAY_OUT, CLOSING].join("\n");
}
