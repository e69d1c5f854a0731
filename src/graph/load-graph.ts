import type { StoredItem } from "../records/item.js";
import type { Workspace } from "../workspace/workspace.js";
import { type Assertion, buildGraph } from "./build-graph.js";
import { extractedOf } from "./extract/stored.js";
import { decisionsPath, readDecisions } from "./graph-file.js";
import { REVISION } from "./graph-rows.js";
import type { Graph } from "./model.js";

const REFS_PER_QUERY = 1000;

const loaded = new WeakMap<Workspace, Map<string, { version: string; graph: Graph }>>();

const inForce = ({ db }: Workspace, brain: string) =>
  db.selectFrom("items").where("brain", "=", brain).where("inForce", "=", 1);

async function declared(workspace: Workspace, brain: string): Promise<Assertion[]> {
  const naming = workspace.db.selectFrom("labels").select("item").where("kind", "=", "entity");
  const rows = await inForce(workspace, brain)
    .select(["id", "ref", "category", "data"])
    .where("id", "in", naming)
    .execute();
  return rows.map(({ id, ref, category, data }) => {
    const { at, entities = [], relationships = [] }: StoredItem = JSON.parse(data);
    return { record: { id, ref, category }, at, entities, relationships };
  });
}

async function extracted(workspace: Workspace, brain: string): Promise<Assertion[]> {
  const all = await extractedOf(workspace, brain);
  const assertions: Assertion[] = [];
  for (let start = 0; start < all.length; start += REFS_PER_QUERY) {
    const batch = all.slice(start, start + REFS_PER_QUERY);
    const refs = batch.map(({ source }) => source);
    const rows = await inForce(workspace, brain)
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

/** The graph of what is in force in one brain, which the caller must be allowed to read. */
export async function loadGraph(workspace: Workspace, brain: string): Promise<Graph> {
  const version = await versionOf(workspace, brain);
  const cache = loaded.get(workspace) ?? new Map<string, { version: string; graph: Graph }>();
  loaded.set(workspace, cache);
  const held = cache.get(brain);
  if (held?.version === version) return held.graph;
  const assertions = [
    ...(await declared(workspace, brain)),
    ...(await extracted(workspace, brain)),
  ];
  const graph = buildGraph(brain, assertions, await readDecisions(workspace, brain));
  cache.set(brain, { version, graph });
  return graph;
}
