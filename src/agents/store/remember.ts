import type * as z from "zod";
import { addMemory, fieldsOf, toRepeat } from "../../content/records/add-claim.js";
import { resolveCategory } from "../../content/records/claim-fields.js";
import { presentSaved, type Saved } from "../../content/records/present.js";
import { memoryInput } from "../../content/records/record-input.js";
import { supersede } from "../../content/records/transitions.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { callersPlace } from "../../core/access/store-scope.js";
import { requireItem } from "../../core/items/lookup.js";
import { lineField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { storeOf } from "../../storage/layout.js";
import { recentRuns } from "./find-runs.js";
import { noteSaving } from "./run-edits.js";
import { requireMemoryOn, whichAgent, writeStore } from "./store.js";
import { keepMemory } from "./store-records.js";

const input = memoryInput.omit({ pin: true }).extend({ agent: lineField().optional() });

export type AgentMemoryInput = z.input<typeof input>;

async function toReplace(session: Session, agent: string, ref: string) {
  const old = await requireItem(session, ref, ["memory"]);
  if (old.brain === storeOf(agent)) return old;
  throw new AcervoError(
    "invalid_input",
    `${old.ref} is not in the store of "${agent}", and can only be superseded where it is.`,
    "Save the correction to its brain instead.",
  );
}

/** Takes effect at once, since only the agent reads it. For an end user, it is one of their memories. */
export const rememberForAgent = operation({
  input,
  access: { agentsToo: "remember" },
  async run(session, { agent: named, ...given }): Promise<Saved> {
    if (session.actor.endUser) return addMemory(session, given);
    const agent = whichAgent(session, named);
    await requireMemoryOn(session, agent);
    const { value: said, count: redacted } = redactInput(session, given);
    const category = resolveCategory(said.category ?? "");
    const fields = await fieldsOf(session, "memory", { ...said, kind: said.kind ?? "observation" });
    const { item, duplicate } = await writeStore(session, async ({ store, save }) => {
      const old = said.supersedes ? await toReplace(session, agent, said.supersedes) : undefined;
      const runs = session.agent === undefined ? [] : await recentRuns(session, agent);
      const run = runs.find(({ status }) => status === "running");
      const { ref, path, changes } = await keepMemory(session, agent, {
        text: said.text,
        title: said.title,
        ...(await callersPlace(session)),
        category,
        run,
        fields: {
          ...fields,
          repeats: await toRepeat(session, said.repeats, storeOf(agent)),
          supersedes: old?.ref,
        },
      });
      const successor = { ref, brain: storeOf(agent), from: new Date().toISOString() };
      await save([
        ...changes,
        ...(old ? await supersede(session, old.ref, successor) : []),
        ...(run ? await noteSaving(session, run, ref) : []),
      ]);
      return { item: await store.itemAt(path), duplicate: changes.length === 0 };
    });
    return presentSaved(session, item, redacted, duplicate);
  },
});
