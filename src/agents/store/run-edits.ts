import { editItem, folderFor, openItem } from "../../content/records/item-edits.js";
import { agentAuthor } from "../../core/access/actor.js";
import type { Session } from "../../core/access/session.js";
import { callersPlace } from "../../core/access/store-scope.js";
import type { Step, StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { storeOf } from "../../storage/layout.js";
import { renderMarkdown } from "../../text/yaml/front-matter.js";

type NewStep = Omit<Step, "number" | "at">;

export interface RunEdit {
  fields?: Record<string, unknown>;
  task?: string | undefined;
  step?: NewStep | undefined;
  outside?: boolean | undefined;
}

export const nextStepNumber = ({ steps = [] }: Pick<StoredItem, "steps">) =>
  Math.max(0, ...steps.map((step) => step.number)) + 1;

const hasRoom = ({ steps = [] }: Pick<StoredItem, "steps">) => steps.length < limits.runSteps;

function withStep(run: Pick<StoredItem, "steps">, step: NewStep) {
  if (!hasRoom(run)) {
    const message = `The run is at its limit of ${limits.runSteps} steps.`;
    throw new AcervoError("invalid_input", message, "Finish it, and start another.");
  }
  const added = { number: nextStepNumber(run), at: new Date().toISOString(), ...step };
  return [...(run.steps ?? []), added].map((one) => ({
    ...one,
    failed: one.failed || undefined,
    saved: one.saved.length > 0 ? one.saved : undefined,
  }));
}

export async function newRun(session: Session, agent: string, id: string, edit: RunEdit) {
  const path = `${folderFor(storeOf(agent), "run")}/${id}.md`;
  const fields = {
    id,
    status: "running",
    author: agentAuthor(agent),
    created: new Date().toISOString(),
    ...(await callersPlace(session)),
    outside: edit.outside || undefined,
    ...edit.fields,
    steps: edit.step && withStep({}, edit.step),
  };
  const change: Change = { kind: "write", path, content: renderMarkdown(fields, edit.task ?? "") };
  return { path, change };
}

/** That a run read outside content may come to light only after the agent has saved from it. */
async function labelsOfSaved({ workspace, device }: Session, run: StoredItem): Promise<Change[]> {
  const since = (await device.itemsForChecks())
    .where("brain", "=", run.brain)
    .where("type", "in", ["lesson", "memory"])
    .where("created", ">=", Date.parse(run.created));
  const changes: Change[] = [];
  for (const item of (await readItems(since)).filter((saved) => saved.run === run.ref)) {
    changes.push(...editItem(await openItem(workspace, item), { fields: { outside: true } }));
  }
  return changes;
}

export async function editRun(session: Session, run: StoredItem, edit: RunEdit): Promise<Change[]> {
  const open = await openItem(session.workspace, run);
  const turnsOutside = edit.outside && !open.item.outside;
  const fields = {
    updated: new Date().toISOString(),
    ...(turnsOutside && { outside: true }),
    ...edit.fields,
    ...(edit.step && { steps: withStep(open.item, edit.step) }),
  };
  const labels = turnsOutside ? await labelsOfSaved(session, run) : [];
  return [...editItem(open, { fields, text: edit.task }), ...labels];
}

/** Adds a step that says what was saved. It holds the ref alone, so a removal leaves no words. */
export async function noteSaving(session: Session, run: StoredItem, ref: string) {
  const isNoted = run.steps?.some((step) => step.saved.includes(ref));
  if (isNoted || run.status !== "running" || !hasRoom(run)) return [];
  const step = { tool: "remember", summary: "Saved to its own store", failed: false, saved: [ref] };
  return editRun(session, run, { step });
}
