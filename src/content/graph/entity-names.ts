import { foldName } from "../../core/indexing/fold-name.js";
import type { Graph, GraphEntity } from "./model.js";

/** The key that a name or alias stands for, in any spelling. An unknown name stands for itself. */
export const keyIn = (graph: Graph, name: string) =>
  graph.names.get(foldName(name)) ?? foldName(name);

export const entityNamed = (graph: Graph, name: string): GraphEntity | undefined =>
  graph.entities.get(keyIn(graph, name));

export const nameOf = (graph: Graph, key: string) => graph.entities.get(key)?.name ?? key;
