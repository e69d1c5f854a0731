import * as z from "zod";
import { rightIn } from "../../../core/access/brain-rights.js";
import { operation } from "../../../core/access/operation.js";
import { listedBrains } from "../../../core/access/reach.js";
import type { Session } from "../../../core/access/session.js";
import type { Item, StoredItem } from "../../../core/items/item.js";
import { readItems } from "../../../core/items/lookup.js";
import { presentAll } from "../../records/present.js";
import { keyIn } from "../entity-names.js";
import { readDecisions } from "../graph-file.js";
import { loadGraph } from "../load-graph.js";
import type { Graph } from "../model.js";
import { findAliases } from "./find-aliases.js";
import { findDuplicates } from "./find-duplicates.js";
import { findGroups } from "./find-groups.js";
import { findSplits } from "./find-splits.js";
import { moveFor } from "./folder-handlers.js";
import type { Suggestion } from "./plan.js";
import { Precedents } from "./precedents.js";
import { tidyKinds } from "./tidy-kinds.js";
import { Ties } from "./ties.js";
import { withdrawOvertaken } from "./withdraw.js";
import { writeProposals } from "./write-proposals.js";

const consolidateInput = z.strictObject({ kinds: z.array(z.enum(tidyKinds)).min(1).optional() });
export type ConsolidateInput = z.input<typeof consolidateInput>;

export interface Consolidated {
  /** The proposals that this run wrote, the surest first. */
  items: Item[];
  total: number;
  /** How many proposals of earlier runs still wait. */
  waiting: number;
  /** How many were deleted because later changes had overtaken them. */
  withdrawn: number;
}

async function suggestions(session: Session, graph: Graph): Promise<Suggestion[]> {
  const { workspace, store } = session;
  const ties = Ties.of(graph);
  const groups = findGroups(ties);
  const { homes, communities } = await readDecisions(workspace, graph.brain);
  // A community is meant to span folders, and a home that a person chose is settled.
  const staying = [
    ...groups.flatMap(({ plan }) => (plan.kind === "discover_community" ? plan.entities : [])),
    ...communities.flatMap(({ entities }) => entities),
    ...homes.map(({ entity }) => entity),
  ];
  const settled = new Set(staying.map((name) => keyIn(graph, name)));
  const known = new Precedents(
    graph,
    communities.map((community) => ({ ...community, kind: "discover_community" })),
  );
  const claims = (await store.items(graph.brain))
    .where("type", "in", ["memory", "fact"])
    .where("inForce", "=", 1)
    .orderBy("created")
    .orderBy("ref");
  return [
    ...findAliases(ties),
    ...groups.filter(({ plan }) => !known.covers(plan)),
    ...ties.entities.flatMap((one) => (settled.has(one.key) ? [] : (moveFor(ties, one) ?? []))),
    ...findSplits(ties),
    ...(await findDuplicates(session, await readItems(claims), graph)),
  ];
}

/** Looks for what could be tidier, and brings the proposals up to date. Nothing else changes. */
export const consolidate = operation({
  input: consolidateInput,
  access: { agentsToo: "write" },
  async run(session, { kinds = [...tidyKinds] }): Promise<Consolidated> {
    const written: StoredItem[][] = [];
    const earlier = { waiting: 0, withdrawn: 0 };
    for (const { name } of await listedBrains(session)) {
      // One brain that a member may only read must not stop a run over all of them.
      if (session.brain === undefined && (await rightIn(session, name)) === "read") continue;
      const graph = await loadGraph(session, name);
      const found = await suggestions(session, graph);
      const wanted = found.filter(({ plan }) => kinds.includes(plan.kind));
      const { waiting, withdrawn } = await withdrawOvertaken(session, name, kinds, wanted);
      earlier.waiting += waiting;
      earlier.withdrawn += withdrawn;
      written.push(await writeProposals(session, graph, wanted));
    }
    const surest = written.flat().sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
    return { items: await presentAll(session, surest), total: surest.length, ...earlier };
  },
});
