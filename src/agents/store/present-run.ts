import { withEvidence } from "../../content/records/present.js";
import type { Session } from "../../core/access/session.js";
import type { Item, Step, StoredItem } from "../../core/items/item.js";
import { readableRows, toStored } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { stepRef } from "../../core/items/steps.js";
import { agentOf } from "./store.js";

export interface RunSummary extends Omit<Item, "steps"> {
  agent: string;
  stepCount: number;
  failedSteps: number;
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
  redacted?: number;
}

export function summaryOf({ steps = [], ...run }: StoredItem): RunSummary {
  return {
    ...withEvidence(run, []),
    agent: agentOf(run),
    stepCount: steps.length,
    failedSteps: steps.filter((step) => step.failed).length,
  };
}

export async function presentRun(session: Session, run: StoredItem, redacted = 0): Promise<Run> {
  const prefix = `step:${idOf(run.ref)}`;
  const citing = await readableRows(session, (query) =>
    query
      .innerJoin("links", "links.item", "items.id")
      .select("links.target")
      .where("links.kind", "=", "evidence")
      .where((eb) =>
        eb("links.target", "=", run.ref).or(
          eb("links.target", ">", `${prefix}/`).and("links.target", "<", `${prefix}0`),
        ),
      )
      .orderBy("items.created"),
  );
  const steps: RunStep[] = [];
  for (const step of run.steps ?? []) {
    const ref = stepRef(run.ref, step.number);
    const named =
      step.saved.length > 0
        ? await readableRows(session, (query) => query.where("ref", "in", step.saved))
        : [];
    named.sort((a, b) => step.saved.indexOf(a.ref) - step.saved.indexOf(b.ref));
    const rows = [...named, ...citing.filter(({ target }) => target === ref)];
    const saved = [...new Map(rows.map((row) => [row.ref, toStored(row)])).values()].map(
      ({ ref, type, brain, title, status }) => ({ ref, type, brain, title, status }),
    );
    steps.push({ ...step, ref, saved });
  }
  const lessons = new Set(citing.map(({ ref }) => ref).filter((ref) => ref.startsWith("lesson:")));
  return { ...summaryOf(run), steps, lessons: [...lessons], ...(redacted > 0 && { redacted }) };
}
