import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { lineField, refField } from "../../core/workspace/input.js";
import { redactInput } from "../../core/workspace/redact-input.js";
import { AcervoError } from "../../errors.js";
import { ownerOf } from "../../storage/layout.js";
import { resolveCategory } from "./claim-fields.js";
import { intoBrain, writeBothParts } from "./into-brain.js";
import { openRef } from "./item-edits.js";
import { presentSaved, type Saved } from "./present.js";
import { requireSeen, seenField } from "./review-version.js";

/** To promote what was captured from a chat is to confirm it. */
export const promote = operation({
  input: z.strictObject({
    ref: refField,
    brain: lineField().optional(),
    category: z.string().optional(),
    seen: seenField,
  }),
  access: { onlyPeople: "writeStores", to: "promote what an agent has saved" },
  async run(session, input): Promise<Saved> {
    const { item, duplicate } = await writeBothParts(session, async ({ store, save }) => {
      const open = await openRef(session, input.ref, ["memory", "lesson"]);
      await requireSeen(session, open.item, input.seen, input.ref);
      const { ref, type, status } = open.item;
      const agent = ownerOf(open.item.brain);
      const stands = type === "lesson" || status === "confirmed" || status === "proposed";
      if (agent === undefined || !stands) {
        const message = `${ref} is ${agent ? status : "already in a brain"}.`;
        throw new AcervoError("conflict", message, {
          step: "command",
          subject: "agents show",
          advice: "Name something from an agent's own store.",
        });
      }
      const { changes, path, duplicate } = await intoBrain(session, open, {
        brain: input.brain ?? session.brain,
        category:
          input.category === undefined
            ? undefined
            : resolveCategory(redactInput(session, input.category).value),
      });
      await save(changes);
      return { item: await store.itemAt(path), duplicate };
    });
    return presentSaved(session, item, 0, duplicate);
  },
});
