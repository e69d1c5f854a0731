import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { findItems } from "../../core/items/lookup.js";
import { splitRef } from "../../core/items/refs.js";
import { stepAddress } from "../../core/items/steps.js";
import { listField, refField } from "../../core/workspace/input.js";
import { findMessage } from "./find-message.js";

async function titleOf(session: Session, ref: string): Promise<string | undefined> {
  const { type, id } = splitRef(ref);
  if (type === "msg") return (await findMessage(session, id))?.conversation.title;
  if (!type || type === "file") return undefined;
  const whole = type === "step" ? stepAddress(id).run : ref;
  const [item] = await findItems(session, (query) => query.where("ref", "=", whole), true);
  return item?.title;
}

/** The titles of those of these refs that exist, and that the caller may read. */
export const titlesOf = operation({
  input: z.strictObject({ refs: listField(refField) }),
  access: { onlyPeople: "read", to: "list titles" },
  async run(session, { refs }): Promise<{ items: { ref: string; title: string }[] }> {
    const items = [];
    for (const ref of new Set(refs)) {
      const title = await titleOf(session, ref);
      if (title !== undefined) items.push({ ref, title });
    }
    return { items };
  },
});
