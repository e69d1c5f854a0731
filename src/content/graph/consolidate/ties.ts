import { leiden, modularity } from "../leiden.js";
import type { Graph, GraphEntity } from "../model.js";

const SEED = 1;
/** Below 1, so that chance gaps in one group do not divide it. */
const RESOLUTION = 0.6;
const NONE: ReadonlyMap<GraphEntity, string[]> = new Map();

export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function byFolder(entities: Iterable<GraphEntity>): Map<string, GraphEntity[]> {
  const folders = new Map<string, GraphEntity[]>();
  for (const entity of entities) addTo(folders, entity.folder, entity);
  return folders;
}

/** Which entities are related, in either direction and however often. */
export class Ties {
  /** In the order of their keys, so that results do not depend on the order of the index. */
  readonly entities: GraphEntity[];
  /** The entities that each record names. */
  readonly named = new Map<string, GraphEntity[]>();
  readonly #ties = new Map<GraphEntity, Map<GraphEntity, string[]>>();

  static readonly #built = new WeakMap<Graph, Ties>();

  static of(graph: Graph): Ties {
    const ties = Ties.#built.get(graph) ?? new Ties(graph);
    Ties.#built.set(graph, ties);
    return ties;
  }

  private constructor(graph: Graph) {
    this.entities = [...graph.entities.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
    for (const entity of this.entities) {
      this.#ties.set(entity, new Map());
      for (const { ref } of entity.records) addTo(this.named, ref, entity);
    }
    for (const edge of graph.edges) {
      const [source, target] = [graph.entities.get(edge.source), graph.entities.get(edge.target)];
      if (!source || !target || source === target) continue;
      this.#ties.get(source)?.set(target, edge.records);
      this.#ties.get(target)?.set(source, edge.records);
    }
  }

  /** An entity's neighbours, each with records that relate the two. */
  of(entity: GraphEntity): ReadonlyMap<GraphEntity, string[]> {
    return this.#ties.get(entity) ?? NONE;
  }

  among(entity: GraphEntity, members: ReadonlySet<GraphEntity>): GraphEntity[] {
    const around = this.of(entity);
    return around.size <= members.size
      ? [...around.keys()].filter((other) => members.has(other))
      : [...members].filter((other) => around.has(other));
  }

  countAmong(members: ReadonlySet<GraphEntity>): number {
    return [...members].reduce((sum, one) => sum + this.among(one, members).length, 0) / 2;
  }

  shareNeighbour(a: GraphEntity, b: GraphEntity): boolean {
    const [few, many] = this.of(a).size <= this.of(b).size ? [a, b] : [b, a];
    for (const other of this.of(few).keys()) if (this.of(many).has(other)) return true;
    return false;
  }

  /** The members, with those that are most tied to the others first. */
  ranked(members: ReadonlySet<GraphEntity>): GraphEntity[] {
    return [...members]
      .map((entity) => ({ entity, count: this.among(entity, members).length }))
      .sort((a, b) => b.count - a.count)
      .map(({ entity }) => entity);
  }

  /** The clusters that the members form among themselves, and how distinct those are. */
  clusters(members: GraphEntity[]): { parts: GraphEntity[][]; distinctness: number } {
    const places = new Map(members.map((entity, place) => [entity, place]));
    const all = new Set(members);
    const edges = members.flatMap((entity, place) =>
      this.among(entity, all)
        .map((other) => places.get(other) ?? 0)
        .filter((other) => other > place)
        .sort((a, b) => a - b)
        .map((other): [number, number, number] => [place, other, 1]),
    );
    if (edges.length === 0) return { parts: [], distinctness: 0 };
    const labels = leiden(members.length, edges, { seed: SEED, resolution: RESOLUTION });
    const parts = new Map<number | undefined, GraphEntity[]>();
    for (const [place, entity] of members.entries()) addTo(parts, labels[place], entity);
    return { parts: [...parts.values()], distinctness: modularity(members.length, edges, labels) };
  }
}
