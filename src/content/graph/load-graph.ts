import { REVISION } from "../../core/indexing/graph-rows.js";
import type { StoredItem } from "../../core/items/item.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { Database } from "../../storage/tables.js";
import { comesBefore, lastsTo } from "../../storage/time-conditions.js";
import { type Assertion, buildGraph } from "./build-graph.js";
import { extractedOf } from "./extract/stored.js";
import { decisionsPath, readDecisions } from "./graph-file.js";
import type { Graph } from "./model.js";

const REFS_PER_QUERY = 1000;

const loaded = new WeakMap<Workspace, Map<string, { version: string; graph: Graph }>>();

type Moment = Pick<Graph, "brain" | "asOf">;

/** The items that a graph is made from. */
export function itemsInForce(db: Database, { brain, asOf }: Moment) {
  const items = db.selectFrom("items").where("brain", "=", brain);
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

/** Builds a graph afresh. Merges and homes have no date, so those of today apply at any time. */
export async function graphAt(workspace: Workspace, moment: Moment): Promise<Graph> {
  const { brain } = moment;
  const assertions = [
    ...(await declared(workspace, moment)),
    ...(await extracted(workspace, moment)),
  ];
  return { ...buildGraph(brain, assertions, await readDecisions(workspace, brain)), ...moment };
}

/** The graph of what is in force in one brain, which the caller must be allowed to read. */
export async function loadGraph(workspace: Workspace, brain: string): Promise<Graph> {
  const version = await versionOf(workspace, brain);
  const cache = loaded.get(workspace) ?? new Map<string, { version: string; graph: Graph }>();
  loaded.set(workspace, cache);
  const held = cache.get(brain);
  if (held?.version === version) return held.graph;
  const graph = await graphAt(workspace, { brain });
  cache.set(brain, { version, graph });
  return graph;
}
