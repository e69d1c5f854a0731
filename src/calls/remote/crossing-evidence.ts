import * as z from "zod";
import { EvidenceCheck } from "../../content/records/evidence-check.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, hiddenBrains, requireBrain } from "../../core/access/reach.js";
import { isVisitor } from "../../core/access/session.js";
import { inEachPart, selectItems, toStored } from "../../core/items/lookup.js";
import { messageAddresses } from "../../core/items/messages.js";
import { splitRef } from "../../core/items/refs.js";
import { staysOnDevice } from "../../storage/layout.js";

/** A record whose evidence opens now, and would not once only one of the two had moved. */
export interface CrossingEvidence {
  ref: string;
  title: string;
  brain: string;
  cites: string;
}

/** The refs of the items that a cited ref may be, or be part of. */
function itemsBehind(ref: string): string[] {
  const { type, id } = splitRef(ref);
  return type === "msg" ? messageAddresses(id).map(({ conversation }) => conversation) : [ref];
}

export const crossingEvidence = operation({
  input: z.strictObject({}),
  onlyPeople: "move a brain",
  access: "read",
  async run(session): Promise<{ items: CrossingEvidence[]; total: number }> {
    const { workspace } = session;
    const { name } = await requireBrain(session, session.brain ?? DEFAULT_BRAIN);
    const hidden = await hiddenBrains(session);
    const own = workspace.db.selectFrom("items").select("ref").where("brain", "=", name);
    const inside = new Set((await own.execute()).map(({ ref }) => ref));
    const links = await inEachPart(session, ({ db }) =>
      db
        .selectFrom("links")
        .innerJoin("items", "items.id", "links.item")
        .select(["items.path", "items.brain", "links.target"])
        .where("links.kind", "=", "evidence")
        .where("links.target", "not like", "file:%")
        .orderBy("items.path")
        .execute(),
    );
    const crossing = links.filter(({ path, brain, target }) => {
      if (hidden.includes(brain) || (staysOnDevice(path) && isVisitor(session))) return false;
      return (brain === name) !== itemsBehind(target).some((ref) => inside.has(ref));
    });
    const check = new EvidenceCheck(session);
    const items: CrossingEvidence[] = [];
    for (const path of new Set(crossing.map((link) => link.path))) {
      const rows = await selectItems(workspace.holding(path).db).where("path", "=", path).execute();
      for (const item of rows.map(toStored)) {
        for (const { citation, source } of await check.of(item)) {
          // A run that is cited with no fingerprint counts as external wherever it is not.
          const mayStay = /^(run|step):/.test(citation.ref) && !citation.fingerprint;
          if (!source?.item || mayStay) continue;
          if ((item.brain === name) === (source.item.brain === name)) continue;
          items.push({ ref: item.ref, title: item.title, brain: item.brain, cites: citation.ref });
        }
      }
    }
    return { items, total: items.length };
  },
});
