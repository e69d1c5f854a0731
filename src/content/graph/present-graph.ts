import { edgesAt } from "./adjacency.js";
import { nameOf } from "./entity-names.js";
import type { Graph, GraphEdge, GraphEntity } from "./model.js";

export interface EntityInfo {
  brain: string;
  name: string;
  type?: string;
  description?: string;
  aliases: string[];
  /** Its home category. */
  folder: string;
  /** How many records and sources name it. */
  mentions: number;
  /** How many relationships it is an end of. */
  degree: number;
}

/** A relationship of the graph, with the names of its ends. */
export type RelationshipInfo = GraphEdge;

export function entityInfo(graph: Graph, entity: GraphEntity): EntityInfo {
  const { key, records, aliases, ...said } = entity;
  const counts = { mentions: records.length, degree: edgesAt(graph, key).length };
  return { brain: graph.brain, ...said, aliases: [...aliases], ...counts };
}

export const relationshipInfo = (graph: Graph, edge: GraphEdge): RelationshipInfo => ({
  ...edge,
  source: nameOf(graph, edge.source),
  target: nameOf(graph, edge.target),
  records: [...edge.records],
});
