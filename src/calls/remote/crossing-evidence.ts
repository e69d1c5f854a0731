import * as z from "zod";
import { EvidenceCheck } from "../../content/records/evidence-check.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, requireBrain } from "../../core/access/reach.js";
import { inEachPart, readItems } from "../../core/items/lookup.js";
import { itemsBehind } from "../../core/items/messages.js";

/** A record whose evidence opens now, and would not once only one of the two had moved. */
export interface CrossingEvidence {
  ref: string;
  title: string;
  brain: string;
  cites: string;
}

export const crossingEvidence = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "read", to: "move a brain" },
  async run(session): Promise<{ items: CrossingEvidence[]; total: number }> {
    const { workspace } = session;
    const { name } = await requireBrain(session, session.brain ?? DEFAULT_BRAIN);
    const own = (await session.store.items(name)).select("ref");
    const inside = new Set((await own.execute()).map(({ ref }) => ref));
    const links = await inEachPart(session, async (store) =>
      (await store.items())
        .innerJoin("links", "links.item", "items.id")
        .select(["items.path", "items.brain", "links.target"])
        .where("links.kind", "=", "evidence")
        .where("links.target", "not like", "file:%")
        .orderBy("items.path")
        .execute(),
    );
    const crossing = links.filter(
      ({ brain, target }) =>
        (brain === name) !== itemsBehind(target).some((ref) => inside.has(ref)),
    );
    const check = new EvidenceCheck(session);
    const items: CrossingEvidence[] = [];
    for (const path of new Set(crossing.map((link) => link.path))) {
      const found = await session.storeIn(workspace.holding(path)).items();
      for (const item of await readItems(found.where("path", "=", path))) {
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
