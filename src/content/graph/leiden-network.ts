export type Edge = readonly [a: number, b: number, weight: number];

/** An undirected graph. The neighbours of `node` are at `starts[node]` up to `starts[node + 1]`. */
export interface Network {
  size: number;
  starts: Int32Array;
  neighbours: Int32Array;
  weights: Float64Array;
  /** Weighted degrees. A loop counts twice here, and is in no list of neighbours. */
  degrees: Float64Array;
  /** The sum of the degrees. */
  volume: number;
}

export const at = (list: ArrayLike<number>, index: number) => list[index] ?? 0;

export function add(list: Int32Array | Float64Array, index: number, amount: number): void {
  list[index] = at(list, index) + amount;
}

export function networkOf(size: number, edges: readonly Edge[]): Network {
  const weighty = edges.filter(([, , weight]) => weight > 0 && Number.isFinite(weight));
  const starts = new Int32Array(size + 1);
  const degrees = new Float64Array(size);
  for (const [a, b, weight] of weighty) {
    add(degrees, a, weight);
    add(degrees, b, weight);
    if (a === b) continue;
    add(starts, a + 1, 1);
    add(starts, b + 1, 1);
  }
  for (let node = 0; node < size; node++) add(starts, node + 1, at(starts, node));
  const free = starts.slice();
  const neighbours = new Int32Array(at(starts, size));
  const weights = new Float64Array(neighbours.length);
  function link(from: number, to: number, weight: number) {
    neighbours[at(free, from)] = to;
    weights[at(free, from)] = weight;
    add(free, from, 1);
  }
  for (const [a, b, weight] of weighty) {
    if (a === b) continue;
    link(a, b, weight);
    link(b, a, weight);
  }
  const volume = degrees.reduce((sum, degree) => sum + degree, 0);
  return { size, starts, neighbours, weights, degrees, volume };
}

/** Sums of weight by group, which cost only as much to clear as they did to fill. */
export class Tally {
  readonly sums: Float64Array;
  groups: number[] = [];

  constructor(size: number) {
    this.sums = new Float64Array(size);
  }

  add(group: number, weight: number): void {
    if (this.sums[group] === 0) this.groups.push(group);
    add(this.sums, group, weight);
  }

  clear(): void {
    for (const group of this.groups) this.sums[group] = 0;
    this.groups = [];
  }
}

/** Numbers the groups from 0, in the order of their first nodes. Returns how many there are. */
export function renumber(groups: Int32Array): number {
  const numbers = new Map<number, number>();
  groups.forEach((group, node) => {
    if (!numbers.has(group)) numbers.set(group, numbers.size);
    groups[node] = numbers.get(group) ?? 0;
  });
  return numbers.size;
}

/** The network whose nodes are the groups. */
export function collapsed(network: Network, groups: Int32Array, size: number): Network {
  const members = Array.from({ length: size }, (): number[] => []);
  for (const [node, group] of groups.entries()) members[group]?.push(node);
  const starts = new Int32Array(size + 1);
  const degrees = new Float64Array(size);
  const neighbours = new Int32Array(network.neighbours.length);
  const weights = new Float64Array(neighbours.length);
  const tally = new Tally(size);
  let filled = 0;
  for (const [group, nodes] of members.entries()) {
    for (const node of nodes) {
      add(degrees, group, at(network.degrees, node));
      for (let edge = at(network.starts, node); edge < at(network.starts, node + 1); edge++) {
        const other = at(groups, at(network.neighbours, edge));
        if (other !== group) tally.add(other, at(network.weights, edge));
      }
    }
    for (const other of tally.groups) {
      neighbours[filled] = other;
      weights[filled++] = at(tally.sums, other);
    }
    starts[group + 1] = filled;
    tally.clear();
  }
  return { size, starts, neighbours, weights, degrees, volume: network.volume };
}

/** Splits each group into its connected pieces, which never lowers modularity. */
export function connectedPieces(network: Network, groups: Int32Array): Int32Array {
  const pieces = new Int32Array(network.size).fill(-1);
  let count = 0;
  for (let first = 0; first < network.size; first++) {
    if (pieces[first] !== -1) continue;
    pieces[first] = count;
    const reached = [first];
    for (const node of reached) {
      for (let edge = at(network.starts, node); edge < at(network.starts, node + 1); edge++) {
        const other = at(network.neighbours, edge);
        if (pieces[other] !== -1 || groups[other] !== groups[node]) continue;
        pieces[other] = count;
        reached.push(other);
      }
    }
    count++;
  }
  return pieces;
}
