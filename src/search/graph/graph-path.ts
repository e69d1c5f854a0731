import * as z from "zod";
import { edgesAt } from "../../content/graph/adjacency.js";
import { nameOf } from "../../content/graph/entity-names.js";
import { graphsHolding, requireEntity } from "../../content/graph/find-entity.js";
import type { Graph, GraphEdge } from "../../content/graph/model.js";
import { type RelationshipInfo, relationshipInfo } from "../../content/graph/present-graph.js";
import { operation } from "../../core/access/operation.js";
import { entityName } from "./entities.js";

export interface GraphPath {
  brain: string;
  from: string;
  to: string;
  found: boolean;
  /** The names along the way, both ends included. Empty if there is no way. */
  entities: string[];
  /** In the order walked. Each keeps its own direction. */
  relationships: RelationshipInfo[];
}

const otherEnd = (edge: GraphEdge, key: string) =>
  edge.source === key ? edge.target : edge.source;

function shortestPath(graph: Graph, from: string, to: string): GraphPath {
  const [start, goal] = [requireEntity(graph, from), requireEntity(graph, to)];
  // Searching from the goal leaves each entity with its next step towards it.
  const next = new Map<string, GraphEdge | undefined>([[goal.key, undefined]]);
  for (const key of next.keys()) {
    if (next.has(start.key)) break;
    for (const edge of edgesAt(graph, key).toSorted((a, b) => b.weight - a.weight)) {
      if (!next.has(otherEnd(edge, key))) next.set(otherEnd(edge, key), edge);
    }
  }
  const found = next.has(start.key);
  const entities = found ? [start.name] : [];
  const relationships: RelationshipInfo[] = [];
  let { key } = start;
  for (let edge = next.get(key); edge; edge = next.get(key)) {
    key = otherEnd(edge, key);
    entities.push(nameOf(graph, key));
    relationships.push(relationshipInfo(graph, edge));
  }
  return { brain: graph.brain, from: start.name, to: goal.name, found, entities, relationships };
}

export const graphPath = operation({
  input: z.strictObject({ from: entityName, to: entityName }),
  access: { agentsToo: "read" },
  async run(session, { from, to }): Promise<GraphPath> {
    const graphs = await graphsHolding(session, [from, to]);
    const length = (path: GraphPath) => (path.found ? path.entities.length : Infinity);
    return graphs
      .map((graph) => shortestPath(graph, from, to))
      .reduce((best, path) => (length(path) < length(best) ? path : best));
  },
});
