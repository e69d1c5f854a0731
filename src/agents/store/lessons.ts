import * as z from "zod";
import { baseField, requireBase } from "../../content/notes/edit-base.js";
import { editItem, folderFor, freePath, openRef } from "../../content/records/item-edits.js";
import { type Page, pageFields } from "../../content/records/list.js";
import { presentAll, presentSaved, type Saved } from "../../content/records/present.js";
import { reasonField } from "../../content/records/record-input.js";
import { transition } from "../../content/records/transitions.js";
import { agentAuthor } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import type { Access } from "../../core/access/rights.js";
import type { Session } from "../../core/access/session.js";
import { requireStepAt } from "../../core/items/find-step.js";
import type { StoredItem } from "../../core/items/item.js";
import { requireItem } from "../../core/items/lookup.js";
import { idOf, splitRef } from "../../core/items/refs.js";
import { stepRef } from "../../core/items/steps.js";
import { titleFrom } from "../../core/items/titles.js";
import { lineField, refField, refInput } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { titleSlug } from "../../text/secrets/mask.js";
import { recentRuns } from "./find-runs.js";
import { learn } from "./learn.js";
import { lessonField } from "./lesson-wording.js";
import { noteSaving } from "./run-edits.js";
import { asLearnedBefore } from "./same-lesson.js";
import { agentIfAny, agentOf, requireMemoryOn, whichAgent, writeStore } from "./store.js";
import { storePage } from "./store-list.js";

export type Lesson = Saved & {
  agent: string;
};

export async function presentLesson(
  session: Session,
  item: StoredItem,
  redacted = 0,
  duplicate = false,
): Promise<Lesson> {
  return { ...(await presentSaved(session, item, redacted, duplicate)), agent: agentOf(item) };
}

const noOccasion = (cause: string) =>
  new AcervoError(
    "invalid_input",
    `A lesson comes only from a rejected run or a failed step, and ${cause}.`,
    {
      step: "find",
      subject: "runs",
      advice: "Name such a run or step, or save the text as a memory.",
    },
  );

/** What went wrong in a run: its rejection, or else its last failed step. */
function occasionIn(run: StoredItem) {
  if (run.status === "rejected") return { run, source: run.ref };
  const failed = run.steps?.findLast((step) => step.failed);
  return failed && { run, source: stepRef(run.ref, failed.number) };
}

async function namedOccasion(session: Session, ref: string) {
  const { type, id } = splitRef(ref);
  const at = type === "step" ? await requireStepAt(session, id) : undefined;
  if (at && !at.step.failed && at.run.status !== "rejected")
    throw noOccasion(`${at.ref} did not fail`);
  if (at) return { run: at.run, source: at.ref };
  const run = await requireItem(session, ref, ["run"]);
  const occasion = occasionIn(run);
  if (!occasion) throw noOccasion(`${run.ref} has neither`);
  return occasion;
}

async function latestOccasion(session: Session, agent: string) {
  const occasion = (await recentRuns(session, agent)).map(occasionIn).find(Boolean);
  if (!occasion) throw noOccasion(`"${agent}" has had neither in this project in the last day`);
  return occasion;
}

const lessonInput = z.strictObject({
  text: lessonField,
  /** A rejected run, a run with a failed step, or that step. By default, the agent's latest. */
  run: refField.optional(),
  agent: lineField().optional(),
  /** Makes it hold in every project, and not only in that of its run. */
  everywhere: z.boolean().optional(),
});

export type LessonInput = z.input<typeof lessonInput>;

export const addLesson = operation({
  input: lessonInput,
  access: { agentsToo: "writeStores" },
  async run(session, { run: ref, agent: named, everywhere, ...input }): Promise<Lesson> {
    if (everywhere) session.requirePerson("make a lesson hold in every project");
    const agent = agentIfAny(session, named);
    if (agent) await requireMemoryOn(session, agent);
    const { value: given, count } = redactInput(session, input.text);
    const occasion = () =>
      ref ? namedOccasion(session, ref) : latestOccasion(session, whichAgent(session, named));
    const text = await asLearnedBefore(session, (await occasion()).run, given);
    const { item, duplicate } = await writeStore(session, async ({ store, save }) => {
      const { run, source } = await occasion();
      if (agent && agent !== agentOf(run)) throw noOccasion(`${run.ref} is another agent's`);
      await requireMemoryOn(session, agentOf(run));
      const learned = await learn(session, { text, run, source, everywhere });
      const noted = session.agent === undefined ? [] : await noteSaving(session, run, learned.ref);
      await save([...learned.changes, ...noted]);
      return { item: await store.itemAt(learned.path), duplicate: learned.duplicate };
    });
    return presentLesson(session, item, count, duplicate);
  },
});

const listInput = z.strictObject({
  agent: lineField().optional(),
  status: z.enum(["active", "retired"]).optional(),
  /** Retired lessons too. */
  all: z.boolean().optional(),
  ...pageFields,
});

export type LessonListInput = z.input<typeof listInput>;

export const listLessons = operation({
  input: listInput,
  access: { agentsToo: "readStores" },
  async run(session, { agent: named, all, ...input }): Promise<Page<Lesson>> {
    const agent = agentIfAny(session, named);
    const status = input.status ?? (all ? undefined : "active");
    const page = await storePage(session, { ...input, type: "lesson", agent, status });
    const items = await presentAll(session, page.items);
    return { ...page, items: items.map((item) => ({ ...item, agent: agentOf(item) })) };
  },
});

export const showLesson = operation({
  input: refInput,
  access: { agentsToo: "readStores" },
  run: async (session, { ref }) =>
    presentLesson(session, (await openRef(session, ref, ["lesson"])).item),
});

/** An agent may drop what it taught itself from a failed step, but not what a review taught it. */
const isSelfTaught = ({ agent }: Session, lesson: StoredItem) =>
  agent !== undefined &&
  lesson.author === agentAuthor(agent) &&
  lesson.decisions.length === 0 &&
  lesson.evidence.every(({ ref }) => splitRef(ref).type === "step");

const decideLesson = (status: "active" | "retired", access: Access) =>
  operation({
    input: z.strictObject({ ref: refField, reason: reasonField }),
    access,
    async run(session, { ref, reason }): Promise<Lesson> {
      const item = await writeStore(session, async ({ store, save }) => {
        const open = await openRef(session, ref, ["lesson"]);
        if (!isSelfTaught(session, open.item)) session.requirePerson("retire a reviewed lesson");
        await save(await transition(session, open, { status, reason }));
        return store.itemAt(open.item.path);
      });
      return presentLesson(session, item);
    },
  });

export const retireLesson = decideLesson("retired", { agentsToo: "writeStores" });
export const restoreLesson = decideLesson("active", {
  onlyPeople: "writeStores",
  to: "restore a lesson",
});

export const editLesson = operation({
  input: z.strictObject({ ref: refField, text: lessonField, base: baseField.optional() }),
  access: { onlyPeople: "writeStores", to: "edit a lesson" },
  async run(session, input): Promise<Lesson> {
    const { value: text, count } = redactInput(session, input.text);
    const item = await writeStore(session, async ({ store, save }) => {
      const open = await openRef(session, input.ref, ["lesson"]);
      requireBase(open.item, input.base);
      const { brain, ref, title } = open.item;
      // The file's name follows the text, so that words taken out leave no trace.
      const stem = titleSlug(titleFrom(text));
      const path =
        stem === titleSlug(title)
          ? open.item.path
          : await freePath(session.workspace, folderFor(brain, "lesson"), stem, idOf(ref));
      await save(editItem(open, { text, path, fields: { updated: new Date().toISOString() } }));
      return store.itemAt(path);
    });
    return presentLesson(session, item, count);
  },
});
