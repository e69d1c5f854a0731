import { sql } from "kysely";
import { edgesAt } from "../../content/graph/adjacency.js";
import { itemsInForce, loadGraph } from "../../content/graph/load-graph.js";
import type { EntityRecord, Graph, GraphEdge, GraphEntity } from "../../content/graph/model.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { PassageFilter } from "../../storage/passage-index.js";
import { comesBefore } from "../../storage/time-conditions.js";
import type { Asking } from "./asking.js";
import { nameFinder } from "./names.js";

/** An entity of one brain, and how much it counts in this search, from 0 to 1. */
export interface Node {
  view: GraphView;
  entity: GraphEntity;
  weight: number;
}

const finders = new WeakMap<Graph, (text: string) => string[]>();

/** The part of a brain's graph that the records passing a search's filters assert. */
export class GraphView {
  readonly graph: Graph;
  /** The refs that pass. Undefined when all do. */
  readonly #refs: Set<string> | undefined;

  constructor(graph: Graph, refs: Set<string> | undefined) {
    this.graph = graph;
    this.#refs = refs;
  }

  get isWhole(): boolean {
    return this.#refs === undefined;
  }

  admits(ref: string): boolean {
    return this.#refs?.has(ref) ?? true;
  }

  recordsOf(entity: GraphEntity): EntityRecord[] {
    return entity.records.filter(({ ref }) => this.admits(ref));
  }

  entity(key: string): GraphEntity | undefined {
    const entity = this.graph.entities.get(key);
    return entity?.records.some(({ ref }) => this.admits(ref)) ? entity : undefined;
  }

  edgesOf(key: string): GraphEdge[] {
    const edges = edgesAt(this.graph, key);
    return edges.filter((edge) => edge.records.some((ref) => this.admits(ref)));
  }

  namedIn(text: string): GraphEntity[] {
    const find = finders.get(this.graph) ?? nameFinder(this.graph.names);
    finders.set(this.graph, find);
    return find(text).flatMap((key) => this.entity(key) ?? []);
  }
}

/** Those of the items that a graph is made from that pass the filter. */
export function passingItems({ db }: Workspace, graph: Graph, filter: PassageFilter) {
  const { items, since, before } = filter;
  let query = itemsInForce(db, graph);
  if (!filter.inForceIn.includes(graph.brain)) {
    query = query.where((eb) => (items ? sql<boolean>`id in ${items}` : eb.or([])));
  }
  if (since) query = query.where((eb) => eb.not(comesBefore("at", since)));
  if (before) query = query.where(comesBefore("at", before));
  return query;
}

export async function viewOf({ session, filter, asOf }: Asking, brain: string) {
  const graph = await loadGraph(session, brain, asOf);
  const isDated = filter.since !== undefined || filter.before !== undefined;
  if (filter.inForceIn.includes(brain) && !isDated) return new GraphView(graph, undefined);
  const passing = passingItems(session.workspace, graph, filter).select("ref");
  const rows = graph.entities.size > 0 ? await passing.execute() : [];
  return new GraphView(graph, new Set(rows.map(({ ref }) => ref)));
}
