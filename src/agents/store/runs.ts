import * as z from "zod";
import { openItem } from "../../content/records/item-edits.js";
import { type Page, pageFields } from "../../content/records/list.js";
import { transition } from "../../content/records/transitions.js";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import { placeOf } from "../../core/access/store-scope.js";
import { fingerprintOf } from "../../core/items/gist.js";
import { requireItem } from "../../core/items/lookup.js";
import { newId } from "../../core/items/refs.js";
import { stepRef } from "../../core/items/steps.js";
import { lineField, listField, refField, refInput, textField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { Batch } from "./batch.js";
import { isReviewer, requireRun, requireRunning } from "./find-runs.js";
import { learn } from "./learn.js";
import { lessonField, wordLesson } from "./lesson-wording.js";
import { type Lesson, presentLesson } from "./lessons.js";
import { presentRun, type Run, type RunSummary, summaryOf } from "./present-run.js";
import { editRun, newRun, nextStepNumber } from "./run-edits.js";
import { asLearnedBefore } from "./same-lesson.js";
import { agentIfAny, agentOf, requireMemoryOn, whichAgent, writeStore } from "./store.js";
import { storePage } from "./store-list.js";
import { keepMemory } from "./store-records.js";

const agent = lineField().optional();
/** Whether it read web pages or fetched files. */
const outside = z.boolean().optional();
const words = lineField(limits.stepLength);

const runInput = z.strictObject({ title: words, agent, outside });

export type RunInput = z.input<typeof runInput>;

export const startRun = operation({
  input: runInput,
  access: { agentsToo: "writeStores" },
  async run(session, input): Promise<Run> {
    const name = whichAgent(session, input.agent);
    await requireMemoryOn(session, name);
    const { value: task, count } = redactInput(session, input.title);
    const edit = { task, outside: input.outside, fields: { title: task } };
    const run = await writeStore(session, async ({ store, save }) => {
      const { path, change } = await newRun(session, name, newId(), edit);
      await save([change]);
      return store.itemAt(path);
    });
    return presentRun(session, run, count);
  },
});

const stepFields = z.strictObject({
  summary: words,
  tool: lineField().optional(),
  failed: z.boolean().optional(),
  /** Giving one marks the step as failed. */
  error: textField(limits.recordBytes).max(limits.stepLength).optional(),
  /** What a completed step found out. Each becomes a memory in the agent's store. */
  save: listField(textField(limits.recordBytes).min(1)).optional(),
  /** What a failed step taught. */
  lesson: lessonField.optional(),
  outside,
});

export type StepInput = z.input<typeof stepFields>;

export const addStep = operation({
  input: stepFields.extend({ ref: refField }),
  access: { agentsToo: "writeStores" },
  async run(session, { ref, ...given }): Promise<Run & { step: string }> {
    const { value: input, count } = redactInput(session, given);
    const { summary, tool, error, lesson, save: facts = [] } = input;
    const failed = input.failed === true || Boolean(error);
    if (failed ? facts.length > 0 : lesson !== undefined) {
      throw new AcervoError(
        "invalid_input",
        "Facts are saved from a completed step, and a lesson only from a failed one.",
        "Mark the step as failed to give a lesson, or leave it as done to save facts. Nothing was changed.",
      );
    }
    const { item, step } = await writeStore(session, async ({ store, save }) => {
      const found = await requireItem(session, ref, ["run"]);
      await requireMemoryOn(session, agentOf(found));
      requireRunning(found);
      const run = { ...found, outside: found.outside ?? (input.outside || undefined) };
      const source = stepRef(run.ref, nextStepNumber(run));
      const evidence = [{ ref: source, fingerprint: fingerprintOf(summary) }];
      const batch = new Batch();
      for (const text of facts) {
        if (!batch.isNew(text)) continue;
        const memory = { text, ...placeOf(run), run, fields: { evidence } };
        batch.add(await keepMemory(session, agentOf(run), memory));
      }
      if (lesson) batch.add(await learn(session, { text: lesson, run, source }));
      const done = { summary, tool, failed, error, saved: batch.refs };
      const edits = await editRun(session, found, { step: done, outside: input.outside });
      await save([...edits, ...batch.changes]);
      return { item: await store.itemAt(run.path), step: source };
    });
    return { ...(await presentRun(session, item, count)), step };
  },
});

export const finishRun = operation({
  input: z.strictObject({ ref: refField, outside }),
  access: { agentsToo: "writeStores" },
  async run(session, input): Promise<Run> {
    const item = await writeStore(session, async ({ store, save }) => {
      const run = await requireItem(session, input.ref, ["run"]);
      await requireMemoryOn(session, agentOf(run));
      requireRunning(run);
      await save(
        await editRun(session, run, { fields: { status: "finished" }, outside: input.outside }),
      );
      return store.itemAt(run.path);
    });
    return presentRun(session, item);
  },
});

const rejection = z.strictObject({ reason: words, lesson: lessonField.optional() });

export type Rejection = z.input<typeof rejection>;

export const rejectRun = operation({
  input: rejection.extend({ ref: refField }),
  access: { agentsToo: "writeStores" },
  async run(session, { ref, ...given }): Promise<Run & { lesson: Lesson }> {
    const { value: input, count } = redactInput(session, given);
    const named = await requireRun(session, ref);
    if (session.agent !== undefined && !(await isReviewer(session, agentOf(named)))) {
      throw new AcervoError(
        "not_permitted",
        `Only a person or a reviewer of "${agentOf(named)}" can reject ${named.ref}.`,
        { step: "agent-settings", advice: "A person names the reviewers." },
      );
    }
    await requireMemoryOn(session, agentOf(named));
    const { reason } = input;
    const occasion = { given: input.lesson, task: named.title, reason };
    const text = await asLearnedBefore(
      session,
      named,
      await wordLesson(session.workspace, occasion),
    );
    const made = await writeStore(session, async ({ store, save }) => {
      const open = await openItem(session.workspace, named);
      const rejected = await transition(session, open, { status: "rejected", reason });
      const { changes, path, duplicate } = await learn(session, {
        text,
        run: open.item,
        source: named.ref,
      });
      await save([...rejected, ...changes]);
      return { run: await store.itemAt(named.path), lesson: await store.itemAt(path), duplicate };
    });
    const lesson = await presentLesson(session, made.lesson, 0, made.duplicate);
    return { ...(await presentRun(session, made.run, count)), lesson };
  },
});

const listInput = z.strictObject({
  agent,
  status: z.enum(["running", "finished", "rejected"]).optional(),
  ...pageFields,
});

export type RunListInput = z.input<typeof listInput>;

export const listRuns = operation({
  input: listInput,
  access: { agentsToo: "readStores" },
  async run(session, input): Promise<Page<RunSummary>> {
    const named = input.agent && agentName(input.agent);
    const reviews = named && (await isReviewer(session, named));
    const whose = reviews ? named : agentIfAny(session, named);
    const page = await storePage(session, { ...input, type: "run", agent: whose });
    return { ...page, items: page.items.map((run) => summaryOf(session, run)) };
  },
});

export const showRun = operation({
  input: refInput,
  access: { agentsToo: "readStores" },
  run: async (session, { ref }) => presentRun(session, await requireRun(session, ref)),
});
