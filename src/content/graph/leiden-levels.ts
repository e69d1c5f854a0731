import { leiden } from "./leiden.js";
import type { Edge } from "./leiden-network.js";

export interface Cluster {
  nodes: number[];
  /** The edges within it, as places in the list that was given. */
  edges: number[];
  level: number;
  parent: Cluster | undefined;
}

/**
 * Leiden communities, each of over `largest` nodes divided again for as long as it will divide.
 * Parents come before their children, and a lone node is no community.
 */
export function leidenLevels(
  nodeCount: number,
  edges: readonly Edge[],
  { seed, largest }: { seed: number; largest: number },
): Cluster[] {
  function divide(nodes: number[], within: number[], parent?: Cluster): Cluster[] {
    const places = new Map(nodes.map((node, place) => [node, place]));
    const local = within.map((index): Edge => {
      const [a = 0, b = 0, weight = 0] = edges[index] ?? [];
      return [places.get(a) ?? 0, places.get(b) ?? 0, weight];
    });
    const groups = leiden(nodes.length, local, { seed });
    const level = parent ? parent.level + 1 : 0;
    const found: Cluster[] = [];
    for (const [place, group] of groups.entries()) {
      found[group] ??= { nodes: [], edges: [], level, parent };
      found[group].nodes.push(nodes[place] ?? 0);
    }
    for (const [place, [a, b]] of local.entries()) {
      if (groups[a] === groups[b]) found[groups[a] ?? 0]?.edges.push(within[place] ?? 0);
    }
    return parent && found.length === 1 ? [] : found.filter((one) => one.nodes.length > 1);
  }
  const clusters = divide([...Array(nodeCount).keys()], [...edges.keys()]);
  for (const cluster of clusters) {
    if (cluster.nodes.length <= largest) continue;
    for (const child of divide(cluster.nodes, cluster.edges, cluster)) clusters.push(child);
  }
  return clusters;
}
