import type { Graph, GraphEdge, GraphEntity } from "./model.js";

const known = new WeakMap<Graph, Map<string, GraphEdge[]>>();

/** The relationships that an entity is either end of. */
export function edgesAt(graph: Graph, key: string): GraphEdge[] {
  let lists = known.get(graph);
  if (!lists) {
    lists = new Map([...graph.entities.keys()].map((each) => [each, []]));
    for (const edge of graph.edges) {
      lists.get(edge.source)?.push(edge);
      if (edge.target !== edge.source) lists.get(edge.target)?.push(edge);
    }
    known.set(graph, lists);
  }
  return lists.get(key) ?? [];
}

export const prominence = (graph: Graph, entity: GraphEntity) =>
  edgesAt(graph, entity.key).length + entity.records.length;

/** Those with the most relationships and records first. */
export const byProminence = (graph: Graph) => (a: GraphEntity, b: GraphEntity) =>
  prominence(graph, b) - prominence(graph, a) || (a.key < b.key ? -1 : 1);
