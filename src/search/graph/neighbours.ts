import type { GraphEdge } from "../../content/graph/model.js";
import type { Match } from "../present-hits.js";
import { sharesByRef } from "./asking.js";
import type { Node } from "./graph-view.js";

/** A relationship of a seed, and the entity at its other end. */
export interface Step extends Node {
  edge: GraphEdge;
}

/** What a relationship counts for when no record of it matches the query. */
const UNMATCHED = 0.1;

/** The seeds' relationships, those first whose records best match the query. */
export function stepsFrom(seeds: Node[], best: Match[]): Step[] {
  const shares = sharesByRef(best);
  const steps = seeds.flatMap(({ view, entity: seed, weight }) =>
    view.edgesOf(seed.key).flatMap((edge) => {
      const entity = view.entity(edge.source === seed.key ? edge.target : edge.source);
      const fit = edge.records.reduce(
        (most, ref) => Math.max(most, shares.get(ref) ?? 0),
        UNMATCHED,
      );
      return entity ? [{ view, entity, edge, weight: weight * fit }] : [];
    }),
  );
  return steps.sort((a, b) => b.weight - a.weight || b.edge.weight - a.edge.weight);
}
