// Traag, Waltman and van Eck, "From Louvain to Leiden" (2019), with modularity as the quality.
import {
  add,
  at,
  collapsed,
  connectedPieces,
  type Edge,
  type Network,
  networkOf,
  renumber,
  Tally,
} from "./leiden-network.js";

interface Search {
  random(): number;
  /** The resolution over the volume: what a pair of nodes is expected to share for each degree. */
  expected: number;
  /** Gains below this are rounding errors. */
  least: number;
}

const MOST_ROUNDS = 10;
/** A small graph is cheap to search again from the start, which escapes most local optima. */
const MOST_STARTS = 20;
const EDGES_OVER_ALL_STARTS = 20_000;

function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

const singletons = (size: number): Int32Array => new Int32Array(size).map((_, node) => node);

function shuffled(size: number, { random }: Search): Int32Array {
  const order = new Int32Array(size);
  for (let node = 0; node < size; node++) {
    const place = Math.floor(random() * (node + 1));
    order[node] = at(order, place);
    order[place] = node;
  }
  return order;
}

function volumesOf(network: Network, groups: Int32Array): Float64Array {
  const volumes = new Float64Array(network.size);
  for (let node = 0; node < network.size; node++) {
    add(volumes, at(groups, node), at(network.degrees, node));
  }
  return volumes;
}

/** Moves nodes to the group that gains most, looking again only at those whose neighbours moved. */
function moveNodes(network: Network, groups: Int32Array, search: Search): void {
  const { size, starts, neighbours, weights, degrees } = network;
  const volumes = volumesOf(network, groups);
  const counts = new Int32Array(size);
  for (const group of groups) add(counts, group, 1);
  const empty = [...counts.keys()].filter((group) => counts[group] === 0);
  const queue = [...shuffled(size, search)];
  const queued = new Uint8Array(size).fill(1);
  const tally = new Tally(size);
  for (const node of queue) {
    queued[node] = 0;
    const own = at(groups, node);
    const degree = at(degrees, node);
    for (let edge = at(starts, node); edge < at(starts, node + 1); edge++) {
      tally.add(at(groups, at(neighbours, edge)), at(weights, edge));
    }
    add(volumes, own, -degree);
    add(counts, own, -1);
    const gain = (group: number) =>
      at(tally.sums, group) - degree * at(volumes, group) * search.expected;
    let best = own;
    for (const group of tally.groups) if (gain(group) > gain(best) + search.least) best = group;
    if (gain(best) < -search.least) best = empty.pop() ?? best;
    tally.clear();
    add(volumes, best, degree);
    add(counts, best, 1);
    if (best === own) continue;
    groups[node] = best;
    if (counts[own] === 0) empty.push(own);
    for (let edge = at(starts, node); edge < at(starts, node + 1); edge++) {
      const other = at(neighbours, edge);
      if (queued[other] || groups[other] === best) continue;
      queued[other] = 1;
      queue.push(other);
    }
  }
}

/** Builds well-connected parts inside each group, so that a part can later leave it as one. */
function refined(network: Network, groups: Int32Array, search: Search): Int32Array {
  const { size, starts, neighbours, weights, degrees } = network;
  const groupVolumes = volumesOf(network, groups);
  const parts = singletons(size);
  const volumes = degrees.slice();
  const joined = new Uint8Array(size);
  const toRest = new Float64Array(size);
  for (let node = 0; node < size; node++) {
    for (let edge = at(starts, node); edge < at(starts, node + 1); edge++) {
      if (groups[at(neighbours, edge)] === groups[node]) add(toRest, node, at(weights, edge));
    }
  }
  function isWellConnected(part: number): boolean {
    const rest = at(groupVolumes, at(groups, part)) - at(volumes, part);
    return at(toRest, part) + search.least >= at(volumes, part) * rest * search.expected;
  }
  const tally = new Tally(size);
  for (const node of shuffled(size, search)) {
    if (joined[node] || !isWellConnected(node)) continue;
    for (let edge = at(starts, node); edge < at(starts, node + 1); edge++) {
      const other = at(neighbours, edge);
      if (groups[other] === groups[node]) tally.add(at(parts, other), at(weights, edge));
    }
    // Each part that would gain has a chance in proportion to its gain.
    let chosen = node;
    let gains = 0;
    for (const part of tally.groups) {
      const gain = at(tally.sums, part) - at(degrees, node) * at(volumes, part) * search.expected;
      if (gain <= 0 || !isWellConnected(part)) continue;
      gains += gain;
      if (search.random() * gains <= gain) chosen = part;
    }
    if (chosen !== node) {
      parts[node] = chosen;
      joined[chosen] = 1;
      add(volumes, chosen, at(degrees, node));
      add(toRest, chosen, at(toRest, node) - 2 * at(tally.sums, chosen));
    }
    tally.clear();
  }
  return parts;
}

function improved(network: Network, start: Int32Array, search: Search): Int32Array {
  const groups = start.slice();
  moveNodes(network, groups, search);
  if (renumber(groups) === network.size) return groups;
  let parts = refined(network, groups, search);
  if (renumber(parts) === network.size) parts = connectedPieces(network, groups);
  const size = renumber(parts);
  if (size === network.size) return parts;
  const above = new Int32Array(size);
  for (const [node, part] of parts.entries()) above[part] = at(groups, node);
  const found = improved(collapsed(network, parts, size), above, search);
  return parts.map((part) => at(found, part));
}

function quality(network: Network, groups: Int32Array, resolution: number): number {
  const { size, starts, neighbours, weights, volume } = network;
  if (volume === 0) return 0;
  let between = 0;
  for (let node = 0; node < size; node++) {
    for (let edge = at(starts, node); edge < at(starts, node + 1); edge++) {
      if (groups[at(neighbours, edge)] !== groups[node]) between += at(weights, edge);
    }
  }
  const chance = volumesOf(network, groups).reduce((sum, own) => sum + (own / volume) ** 2, 0);
  return 1 - between / volume - resolution * chance;
}

/** Newman's modularity of a division of an undirected graph, given as each node's community. */
export function modularity(
  nodeCount: number,
  edges: readonly Edge[],
  communities: readonly number[],
  resolution = 1,
): number {
  const groups = Int32Array.from(communities);
  renumber(groups);
  return quality(networkOf(nodeCount, edges), groups, resolution);
}

/** Each node's community, numbered from 0. Every one is connected, and a seed fixes the result. */
export function leiden(
  nodeCount: number,
  edges: readonly Edge[],
  { seed, resolution = 1 }: { seed: number; resolution?: number | undefined },
): number[] {
  const network = networkOf(nodeCount, edges);
  const { volume } = network;
  let best = { groups: singletons(nodeCount), score: -Infinity };
  if (volume === 0) return [...best.groups];
  const search = { random: seeded(seed), expected: resolution / volume, least: volume * 1e-13 };
  const starts = Math.min(MOST_STARTS, Math.ceil(EDGES_OVER_ALL_STARTS / edges.length));
  for (let start = 0; start < starts; start++) {
    let found = { groups: singletons(nodeCount), score: -Infinity };
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const groups = connectedPieces(network, improved(network, found.groups, search));
      const score = quality(network, groups, resolution);
      if (score < found.score + 1e-6) break;
      found = { groups, score };
    }
    if (found.score > best.score) best = found;
  }
  return [...best.groups];
}
