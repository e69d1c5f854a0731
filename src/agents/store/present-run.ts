import { linksTo } from "../../content/records/link-targets.js";
import { withEvidence } from "../../content/records/present.js";
import type { Session } from "../../core/access/session.js";
import type { ChatActivity } from "../../core/items/chat-activity.js";
import { activityOfRun } from "../../core/items/chat-activity.js";
import type { Item, ItemOfType, Step, StoredItem } from "../../core/items/item.js";
import { findItems } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { stepRef } from "../../core/items/steps.js";
import { agentOf } from "./store.js";

export interface RunSummary extends Omit<ItemOfType["run"], "steps"> {
  agent: string;
  stepCount: number;
  failedSteps: number;
  /** For a person, in a chat: how many records it was told and saved, and its lookups. */
  counts?: Record<ChatActivity["kind"], number>;
}

export interface RunStep extends Omit<Step, "saved"> {
  /** What cites the step as evidence. */
  ref: string;
  /** What it saved, or what cites it, as far as that still exists and the caller may read it. */
  saved: Pick<Item, "ref" | "type" | "brain" | "title" | "status">[];
}

export interface Run extends RunSummary {
  steps: RunStep[];
  /** The refs of the lessons that came of it. */
  lessons: string[];
  /** For a person, in a chat: what it was told, looked up and saved, in order. */
  activity?: ChatActivity[];
  redacted?: number;
}

const activityIn = ({ agent, workspace }: Session, run: StoredItem) =>
  agent === undefined && run.chat !== undefined ? activityOfRun(workspace, run.ref) : undefined;

function countsOf(activity: ChatActivity[]): RunSummary["counts"] {
  const ofKind = (wanted: ChatActivity["kind"]) => activity.filter(({ kind }) => kind === wanted);
  const distinct = (kind: ChatActivity["kind"]) =>
    new Set(ofKind(kind).flatMap(({ refs }) => refs)).size;
  return { told: distinct("told"), lookup: ofKind("lookup").length, saved: distinct("saved") };
}

export function summaryOf(session: Session, stored: StoredItem): RunSummary {
  const { steps = [], ...run } = stored;
  const activity = activityIn(session, stored);
  return {
    ...(activity && { counts: countsOf(activity) }),
    ...(withEvidence(run, []) as ItemOfType["run"]),
    agent: agentOf(run),
    stepCount: steps.length,
    failedSteps: steps.filter((step) => step.failed).length,
  };
}

export async function presentRun(session: Session, run: StoredItem, redacted = 0): Promise<Run> {
  const citing = (await linksTo(session, [run.ref], `step:${idOf(run.ref)}/`, "created")).filter(
    ({ kind }) => kind === "evidence",
  );
  const steps: RunStep[] = [];
  for (const step of run.steps ?? []) {
    const ref = stepRef(run.ref, step.number);
    const named =
      step.saved.length > 0
        ? await findItems(session, (query) => query.where("ref", "in", step.saved))
        : [];
    named.sort((a, b) => step.saved.indexOf(a.ref) - step.saved.indexOf(b.ref));
    const items = [
      ...named,
      ...citing.filter(({ target }) => target === ref).map(({ from }) => from),
    ];
    const saved = [...new Map(items.map((item) => [item.ref, item])).values()].map(
      ({ ref, type, brain, title, status }) => ({ ref, type, brain, title, status }),
    );
    steps.push({ ...step, ref, saved });
  }
  const lessons = new Set(
    citing.map(({ from }) => from.ref).filter((ref) => ref.startsWith("lesson:")),
  );
  const activity = activityIn(session, run);
  return {
    ...summaryOf(session, run),
    steps,
    lessons: [...lessons],
    ...(activity && { activity }),
    ...(redacted > 0 && { redacted }),
  };
}
