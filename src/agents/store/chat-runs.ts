import { agentAuthor } from "../../core/access/actor.js";
import type { Session } from "../../core/access/session.js";
import { storeScope } from "../../core/access/store-scope.js";
import type { ChatActivity } from "../../core/items/chat-activity.js";
import { noteActivity } from "../../core/items/chat-activity.js";
import { type Reading, type StoredItem, statuses } from "../../core/items/item.js";
import { inEachPart, readItems } from "../../core/items/lookup.js";
import { idForPath } from "../../core/items/refs.js";
import { limits } from "../../limits.js";
import { storeOf } from "../../storage/layout.js";
import type { RunEdit } from "./run-edits.js";

// Each chat is a run. These are called on every prompt, so what writes is loaded only to write.

interface ChatStep {
  tool?: string | undefined;
  summary: string;
  failed: boolean;
  error?: string | undefined;
  outside?: boolean | undefined;
}

interface ChatState {
  ref?: string;
  started?: string;
  steps: number;
  failed: number;
  saved: number;
  nudged: boolean;
}

/** How much past a cut is still searched for secrets, as half of one would not be recognised. */
const REDACTED_BEYOND = 20_000;

const runId = ({ actor }: Session, agent: string, chat: string) =>
  idForPath([storeOf(agent), actor.limits.openedOn ?? [], chat].flat().join("/"));

export async function activeAgent(session: Session): Promise<string | undefined> {
  return (await storeScope(session)) && session.agent;
}

export async function chatRun(session: Session, agent: string, chat: string) {
  // A chat keeps its run when it moves to another project.
  const items = await session.device.itemsForChecks();
  return (await readItems(items.where("ref", "=", `run:${runId(session, agent, chat)}`)))[0];
}

/** Notes what memory did in the caller's chat, unless the agent's memory is off. */
export async function noteInChat(
  session: Session,
  chat: string | undefined,
  made: Omit<ChatActivity, "at">,
) {
  const agent = chat && (await activeAgent(session));
  if (agent) noteActivity(session.workspace, `run:${runId(session, agent, chat)}`, made);
}

/** `plan` says what to change in the chat's run, and returns nothing if that is nothing. */
async function changeRun(
  session: Session,
  chat: string,
  plan: (run: StoredItem | undefined) => RunEdit | undefined,
  evenIfOff = false,
): Promise<void> {
  const agent = evenIfOff ? session.agent : await activeAgent(session);
  if (agent === undefined || !plan(await chatRun(session, agent, chat))) return;
  const { editRun, newRun } = await import("./run-edits.js");
  const { writeStore } = await import("./store.js");
  const { redact } = await import("../../text/secrets/secrets.js");
  const kept = (text: string | undefined, length: number = limits.stepLength) =>
    text &&
    redact(text.slice(0, length + REDACTED_BEYOND).replaceAll("\0", ""))
      .text.slice(0, length)
      .replace(/\p{Cs}/gu, "\uFFFD")
      .replace(/\r\n?/g, "\n")
      .trim();
  await writeStore(session, async ({ save }) => {
    const run = await chatRun(session, agent, chat);
    const planned = plan(run);
    if (!planned) return;
    const step = planned.step && {
      ...planned.step,
      tool: kept(planned.step.tool, limits.nameLength),
      summary: kept(planned.step.summary) ?? "",
      error: kept(planned.step.error),
    };
    const edit = { ...planned, step, task: kept(planned.task) };
    if (run) return save(await editRun(session, run, edit));
    const fields = { chat: kept(chat, limits.nameLength), ...edit.fields };
    await save([
      (await newRun(session, agent, runId(session, agent, chat), { ...edit, fields })).change,
    ]);
  });
}

/** A chat that is taken up again goes on in the same run. */
const resumed = (run: StoredItem | undefined) =>
  run?.status === "finished" ? { status: "running" } : undefined;

/** The first prompt becomes the run's task. Its transcript is noted at once, as the chat may be killed. */
export const noteTask = (session: Session, chat: string, prompt: string, transcript?: string) =>
  changeRun(session, chat, (run) => {
    const task = run?.text ? undefined : prompt.trim() || undefined;
    const isNew = transcript && transcript !== run?.reading?.transcript;
    const fields = isNew ? { ...resumed(run), reading: { transcript } } : resumed(run);
    return task || fields ? { task, fields } : undefined;
  });

/** Being read is nothing that the run did, so its date stays. It holds no words, so it is noted with memory off too. */
export const noteReading = (session: Session, chat: string, reading: Reading) =>
  changeRun(session, chat, (run) => ({ fields: { reading, updated: run?.updated } }), true);

/** A run that is full takes no more steps, and the chat goes on. */
export const recordStep = (session: Session, chat: string, { outside, ...step }: ChatStep) =>
  changeRun(session, chat, (run) => {
    if ((run?.steps?.length ?? 0) < limits.runSteps) {
      return { step: { ...step, saved: [] }, outside, fields: resumed(run) };
    }
    return outside && !run?.outside ? { outside } : undefined;
  });

export const finishChat = (
  session: Session,
  chat: string,
  { outside }: { outside?: boolean | undefined } = {},
) =>
  changeRun(session, chat, (run) => {
    if (!run || run.status === "running") return { outside, fields: { status: "finished" } };
    return outside && !run.outside ? { outside } : undefined;
  });

export const markNudged = (session: Session, chat: string) =>
  changeRun(session, chat, (run) => (run?.nudged ? undefined : { fields: { nudged: true } }));

export async function chatState(session: Session, chat: string): Promise<ChatState> {
  const agent = await activeAgent(session);
  const run = agent === undefined ? undefined : await chatRun(session, agent, chat);
  if (agent === undefined || !run) return { steps: 0, failed: 0, saved: 0, nudged: false };
  const written = await inEachPart(session, async (store) =>
    (await store.itemsForChecks())
      .select("ref")
      // Naming every status lets the index of statuses and authors answer.
      .where("status", "in", statuses)
      .where("author", "=", agentAuthor(agent))
      .where("type", "in", ["memory", "fact", "note", "lesson"])
      .where("created", ">=", Date.parse(run.created))
      .execute(),
  );
  const { steps = [] } = run;
  const saved = new Set([...written.map(({ ref }) => ref), ...steps.flatMap((step) => step.saved)]);
  return {
    ref: run.ref,
    started: run.created,
    steps: steps.length,
    failed: steps.filter((step) => step.failed).length,
    saved: saved.size,
    nudged: run.nudged === true,
  };
}
