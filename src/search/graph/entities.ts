import * as z from "zod";
import { edgesAt, prominence } from "../../content/graph/adjacency.js";
import { communitiesOf } from "../../content/graph/communities.js";
import { nameOf } from "../../content/graph/entity-names.js";
import { graphHolding, listedGraphs, requireEntity } from "../../content/graph/find-entity.js";
import type { Community, Graph, GraphEntity } from "../../content/graph/model.js";
import { pageOf } from "../../content/graph/page-of.js";
import {
  type EntityInfo,
  entityInfo,
  type RelationshipInfo,
  relationshipInfo,
} from "../../content/graph/present-graph.js";
import { type Page, pageFields } from "../../content/records/list.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { foldName } from "../../core/indexing/fold-name.js";
import { alikeNames } from "../../core/indexing/similar-names.js";
import { lineField } from "../../core/workspace/input.js";
import { limits } from "../../limits.js";
import { categoryMatcher } from "../category-glob.js";
import { bestOf, byDescription } from "./nearest-entities.js";

const RECORDS_SHOWN = 200;
/** Below this, descriptions have no more in common than any two do. */
const LEAST_LIKENESS = 0.3;

export const entityName = lineField(limits.titleLength);

const listInput = z.strictObject({
  /** Part of a name or alias. */
  query: entityName.optional(),
  type: lineField().optional(),
  /** A folder that it is at home in or named in, with those below it. */
  category: lineField(400).optional(),
  ...pageFields,
});

export type EntityListInput = z.input<typeof listInput>;

export interface EntityDetail extends EntityInfo {
  /** The strongest first. */
  relationships: RelationshipInfo[];
  /** The latest 200 that name it, newest first. */
  records: { ref: string; type: string; title: string; category: string; at: string }[];
  communities: Pick<Community, "id" | "kind" | "title">[];
}

export interface SimilarEntity extends EntityInfo {
  /** From 0 to 1. */
  score: number;
  by: "name" | "description";
}

function admits({ query, type, category }: z.output<typeof listInput>) {
  const inFolder = category && categoryMatcher(`${category.replace(/\/?\*{0,2}$/, "")}/**`);
  return ({ name, aliases, folder, records, ...entity }: GraphEntity) =>
    (!query || [name, ...aliases].some((one) => foldName(one).includes(foldName(query)))) &&
    (!type || foldName(entity.type ?? "") === foldName(type)) &&
    (!inFolder || inFolder(folder) || records.some((record) => inFolder(record.category)));
}

export const listEntities = operation({
  input: listInput,
  access: { agentsToo: "read" },
  async run(session, input): Promise<Page<EntityInfo>> {
    const found = (await listedGraphs(session)).flatMap((graph) =>
      [...graph.entities.values()]
        .filter(admits(input))
        .map((entity) => ({ graph, entity, rank: prominence(graph, entity) })),
    );
    found.sort((a, b) => b.rank - a.rank || a.entity.key.localeCompare(b.entity.key, "en"));
    const page = pageOf(found, input);
    return { ...page, items: page.items.map(({ graph, entity }) => entityInfo(graph, entity)) };
  },
});

export async function entityDetail(
  { workspace, store }: Session,
  graph: Graph,
  entity: GraphEntity,
): Promise<EntityDetail> {
  const ids = entity.records.slice(-RECORDS_SHOWN).map(({ id }) => id);
  const records = await (await store.items())
    .select(["ref", "type", "title", "category", "at"])
    .where("id", "in", ids)
    .orderBy("at", "desc")
    .orderBy("ref")
    .execute();
  return {
    ...entityInfo(graph, entity),
    relationships: edgesAt(graph, entity.key)
      .toSorted((a, b) => b.weight - a.weight)
      .map((edge) => relationshipInfo(graph, edge)),
    records: records.map((row) => ({ ...row, at: new Date(row.at).toISOString() })),
    communities: (await communitiesOf(workspace, graph))
      .filter(({ entities }) => entities.includes(entity.key))
      .map(({ id, kind, title }) => ({ id, kind, title })),
  };
}

export const showEntity = operation({
  input: z.strictObject({ name: entityName }),
  access: { agentsToo: "read" },
  async run(session, { name }): Promise<EntityDetail> {
    const graph = await graphHolding(session, [name]);
    return entityDetail(session, graph, requireEntity(graph, name));
  },
});

export const similarEntities = operation({
  input: z.strictObject({ name: entityName, limit: z.int().min(1).default(10) }),
  access: { agentsToo: "read" },
  async run(session, { name, limit }): Promise<Page<SimilarEntity>> {
    const graph = await graphHolding(session, [name]);
    const { brain } = graph;
    const own = requireEntity(graph, name);
    const named = [...graph.names].map(([spelling, key]) => {
      const theirs = spelling === key ? nameOf(graph, key) : spelling;
      return { brain, key, score: alikeNames(own.name, theirs), by: "name" as const };
    });
    const near = own.description
      ? await byDescription(session.workspace, [graph], own.description)
      : [];
    const described = near.map((one) => ({ ...one, by: "description" as const }));
    const alike = [...named, ...described].filter(
      ({ key, score }) => key !== own.key && score >= LEAST_LIKENESS,
    );
    const best = bestOf(alike);
    const items = best.slice(0, limit).map(({ key, score, by }) => ({
      ...entityInfo(graph, requireEntity(graph, key)),
      score: Math.round(score * 1000) / 1000,
      by,
    }));
    return { items, total: best.length };
  },
});
