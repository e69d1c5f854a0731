import { posix } from "node:path";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { idOf } from "../../core/items/refs.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import { destinationOf } from "../../core/workspace/destination.js";
import { lineField, refField } from "../../core/workspace/input.js";
import { projectOf } from "../../core/workspace/project.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { ownerOf } from "../../storage/layout.js";
import { resolveCategory } from "./claim-fields.js";
import { endorse } from "./endorse.js";
import { folderFor, freePath, openRef } from "./item-edits.js";
import { newRecord } from "./new-record.js";
import { presentSaved, type Saved } from "./present.js";
import { findRepeat } from "./repeats.js";
import { recordDecision } from "./transitions.js";

/** Runs stay on this device, and a brain may be copied to another. */
const isOfRun = (ref: string) => /^(run|step):/.test(ref);

/**
 * A memory moves to a brain and keeps its ref. A lesson stays, and the brain gets it as a memory.
 * If the brain already has the words, promoting counts as the person's repeat of them.
 */
export const promote = operation({
  input: z.strictObject({
    ref: refField,
    brain: lineField().optional(),
    category: z.string().optional(),
  }),
  access: { onlyPeople: "writeStores", to: "promote what an agent has saved" },
  async run(caller, input): Promise<Saved> {
    const { workspace } = caller;
    const onDevice: Change[] = [];
    const { item, duplicate } = await caller.store.write(async ({ store, save: saveHere }) => {
      const save = (changes: Change[]) => {
        onDevice.push(...changes.filter(({ path }) => workspace.holding(path) !== workspace));
        return saveHere(changes.filter((change) => !onDevice.includes(change)));
      };
      const open = await openRef(caller, input.ref, ["memory", "lesson"]);
      const { ref, type, text, path, status, project } = open.item;
      const agent = ownerOf(open.item.brain);
      if (agent === undefined || (type === "memory" && status !== "confirmed")) {
        const message = `${ref} is ${agent ? status : "already in a brain"}.`;
        throw new AcervoError("conflict", message, {
          step: "command",
          subject: "agents show",
          advice: "Name something from an agent's own store.",
        });
      }
      // It goes to the brain or the project that it was learned in, wherever the person stands.
      const named = input.brain ?? caller.brain ?? open.item.forBrain;
      const session = caller.with({ brain: named, folder: project });
      const isUnlinked = session.brain === undefined && !(await projectOf(session))?.brains;
      const { brain, setUp } = await destinationOf(isUnlinked ? session.as({ agent }) : session);
      const category =
        input.category === undefined
          ? open.item.category
          : resolveCategory(redactInput(caller, input.category).value);
      const title = hasOwnTitle(open.item) ? open.item.title : undefined;
      const held = await findRepeat(caller, { type: "memory", brain: brain.name, text, title });
      const evidence = open.item.evidence.map((cited) =>
        isOfRun(cited.ref) ? { ...cited, fingerprint: undefined } : cited,
      );
      if (held) {
        const said = { ...open.item, title, evidence, project: undefined, supersedes: undefined };
        const gone: Change[] = type === "memory" ? [{ kind: "remove", path }] : [];
        await save([...(await endorse(caller, held, said, new Date().toISOString())), ...gone]);
        return { item: await store.itemAt(held.path), duplicate: true };
      }
      if (type === "lesson") {
        const draft = { brain: brain.name, category, text, fields: { evidence } };
        const copy = await newRecord(caller, { ...draft, type: "memory", status: "confirmed" });
        await save([...setUp, copy.change]);
        return { item: await store.itemAt(copy.path), duplicate: false };
      }
      const folder = folderFor(brain.name, "memory", category);
      const to = await freePath(workspace, folder, posix.parse(path).name, idOf(ref));
      const storeOnly = {
        project: undefined,
        forBrain: undefined,
        run: undefined,
        outside: undefined,
      };
      const edit = { path: to, fields: { ...storeOnly, supersedes: undefined, evidence } };
      await save([...setUp, ...(await recordDecision(caller, open, { status, edit }))]);
      return { item: await store.itemAt(to), duplicate: false };
    });
    // Beside a database, the store gives the memory up only once the brain is sure to have it.
    if (onDevice.length > 0) await caller.device.write(({ save }) => save(onDevice));
    return presentSaved(caller, item, 0, duplicate);
  },
});
