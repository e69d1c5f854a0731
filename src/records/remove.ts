import * as z from "zod";
import type { Change } from "../storage/engine.js";
import { redact } from "../text/secrets.js";
import { refField } from "../workspace/input.js";
import { operation } from "../workspace/operation.js";
import { authorOf, type Session } from "../workspace/session.js";
import { type Item, itemTypes, type StoredItem } from "./item.js";
import { openItem } from "./item-edits.js";
import { itemAt, requireItem, selectItems, toStored } from "./lookup.js";
import { newRecord } from "./new-record.js";
import { present } from "./present.js";
import { reasonField } from "./record-input.js";
import { transition } from "./transitions.js";

/** For a person, the item that was deleted. For an agent, the proposal to delete it. */
export interface Removed extends Item {
  removed: boolean;
}

async function proposalsAbout(session: Session, ref: string): Promise<StoredItem[]> {
  const rows = await selectItems(session.workspace.db)
    .innerJoin("links", "links.item", "items.id")
    .where("links.target", "=", ref)
    .where("links.kind", "=", "target")
    .orderBy("items.path")
    .execute();
  return rows.map(toStored).filter((item) => item.type === "proposal" && item.kind === "remove");
}

/** Deletes an item for good, which also answers every other proposal to do so. */
export async function removalOf(
  session: Session,
  item: StoredItem,
  applying?: string,
): Promise<Change[]> {
  const changes: Change[] = [{ kind: "remove", path: item.path }];
  for (const proposal of await proposalsAbout(session, item.ref)) {
    if (proposal.status !== "proposed" || proposal.ref === applying) continue;
    changes.push(
      ...(await transition(session, await openItem(session.workspace, proposal), {
        status: "applied",
      })),
    );
  }
  return changes;
}

export const removeItem = operation({
  input: z.strictObject({
    ref: refField,
    types: z.array(z.enum(itemTypes)).default(["memory", "fact", "note", "conversation"]),
    reason: reasonField,
  }),
  onlyPeople: false,
  async run(session, { ref, types, reason }): Promise<Removed> {
    const removed = session.agent === undefined;
    const item = await session.workspace.write(async ({ db, save }) => {
      const target = await requireItem(session, ref, types);
      if (removed) {
        await save(await removalOf(session, target));
        return target;
      }
      const author = await authorOf(session);
      const earlier = (await proposalsAbout(session, target.ref)).find(
        (made) =>
          made.author === author && made.brain === target.brain && made.status !== "applied",
      );
      if (earlier) return earlier;
      // The proposal outlives its target, so it holds none of the target's words.
      const { path, change } = await newRecord(session, {
        type: "proposal",
        brain: target.brain,
        status: "proposed",
        title: `Remove ${target.ref}`,
        text: redact(reason ?? "").text,
        fields: { kind: "remove", target: target.ref },
      });
      await save([change]);
      return itemAt(db, path);
    });
    return { ...(await present(session, item)), removed };
  },
});
