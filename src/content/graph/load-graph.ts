import { inReach } from "../../core/access/item-scope.js";
import type { Session } from "../../core/access/session.js";
import { REVISION } from "../../core/indexing/graph-rows.js";
import type { StoredItem } from "../../core/items/item.js";
import { unscopedItems } from "../../core/items/lookup.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { isUserBrain } from "../../storage/layout.js";
import type { Database } from "../../storage/tables.js";
import { comesBefore, lastsTo } from "../../storage/time-conditions.js";
import { type Assertion, buildGraph } from "./build-graph.js";
import { extractedOf } from "./extract/stored.js";
import { decisionsPath, readDecisions } from "./graph-file.js";
import type { Graph } from "./model.js";

const REFS_PER_QUERY = 1000;

type Graphs = Map<string, { version: string; graph: Graph }>;
const loaded = new WeakMap<Workspace, Graphs>();

type Moment = Pick<Graph, "brain" | "asOf">;

/** The items that a graph is made from. */
export function itemsInForce(db: Database, { brain, asOf }: Moment) {
  const items = unscopedItems(db).where("brain", "=", brain);
  if (asOf === undefined) return items.where("inForce", "=", 1);
  return items.where(comesBefore("validFrom", asOf)).where(lastsTo(asOf));
}

async function declared(workspace: Workspace, moment: Moment): Promise<Assertion[]> {
  const naming = workspace.db.selectFrom("labels").select("item").where("kind", "=", "entity");
  const rows = await itemsInForce(workspace.db, moment)
    .select(["id", "ref", "category", "data"])
    .where("id", "in", naming)
    .execute();
  return rows.map(({ id, ref, category, data }) => {
    const { at, entities = [], relationships = [] }: StoredItem = JSON.parse(data);
    return { record: { id, ref, category }, at, entities, relationships };
  });
}

async function extracted(workspace: Workspace, moment: Moment): Promise<Assertion[]> {
  const all = await extractedOf(workspace, moment.brain);
  const assertions: Assertion[] = [];
  for (let start = 0; start < all.length; start += REFS_PER_QUERY) {
    const batch = all.slice(start, start + REFS_PER_QUERY);
    const refs = batch.map(({ source }) => source);
    const rows = await itemsInForce(workspace.db, moment)
      .select(["id", "ref", "category", "at"])
      .where("ref", "in", refs)
      .execute();
    const sources = new Map(rows.map((row) => [row.ref, row]));
    for (const { source, entities, relationships } of batch) {
      const row = sources.get(source);
      if (!row) continue;
      const { at, ...record } = row;
      assertions.push({ record, at: new Date(at).toISOString(), entities, relationships });
    }
  }
  return assertions;
}

async function versionOf({ db, engine }: Workspace, brain: string): Promise<string> {
  const revision = await db
    .selectFrom("meta")
    .select("value")
    .where("key", "=", REVISION)
    .execute();
  return JSON.stringify([revision, await engine.documents.stamp(decisionsPath(brain))]);
}

async function graphAt(workspace: Workspace, moment: Moment): Promise<Graph> {
  const { brain } = moment;
  const assertions = [
    ...(await declared(workspace, moment)),
    ...(await extracted(workspace, moment)),
  ];
  return { ...buildGraph(brain, assertions, await readDecisions(workspace, brain)), ...moment };
}

/**
 * The graph of what is in force in a brain, now or at `asOf`. Merges and homes have no date, so
 * today's apply at any time. All who may read the brain get the same graph, which is cached.
 */
export async function loadGraph(session: Session, brain: string, asOf?: Graph["asOf"]) {
  const { workspace } = session;
  if ((await inReach(session, [brain])).length === 0) {
    const hint = { step: "find", subject: "brains" } as const;
    throw new AcervoError("not_found", `There is no brain called "${brain}" in reach.`, hint);
  }
  // A graph for each end user would fill the memory, and would outlast them there.
  if (asOf !== undefined || isUserBrain(brain)) return graphAt(workspace, { brain, asOf });
  const version = await versionOf(workspace, brain);
  const cache: Graphs = loaded.get(workspace.background) ?? new Map();
  loaded.set(workspace.background, cache);
  const held = cache.get(brain);
  if (held?.version === version) return held.graph;
  const graph = await graphAt(workspace, { brain });
  cache.set(brain, { version, graph });
  return graph;
}
