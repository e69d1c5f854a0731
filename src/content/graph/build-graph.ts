import { foldName } from "../../core/indexing/fold-name.js";
import type { Entity, Relationship } from "../../core/items/item.js";
import { canonicalNames } from "./canonical-names.js";
import type { Decisions } from "./graph-file.js";
import type { EntityRecord, Graph, GraphEdge, GraphEntity } from "./model.js";

/** What one record declares, or what was extracted from one source. */
export interface Assertion {
  record: EntityRecord;
  at: string;
  entities: Entity[];
  relationships: Relationship[];
}

interface Mentions {
  said: Entity[];
  records: Map<number, EntityRecord>;
}

/** Of equally common values, the earliest. */
function commonest(values: string[]): string | undefined {
  if (values.length < 3) return values[0];
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].reduce((best, next) => (next[1] > best[1] ? next : best))[0];
}

function entityOf(key: string, { said, records }: Mentions, chosenName?: string): GraphEntity {
  const own = said.filter((entity) => foldName(entity.name) === key);
  const name = commonest(own.map((entity) => entity.name)) ?? chosenName ?? key;
  const spellings = new Map<string, string>();
  for (const alias of said.flatMap((entity) => [entity.name, ...(entity.aliases ?? [])])) {
    const folded = foldName(alias);
    if (folded !== key && !spellings.has(folded)) spellings.set(folded, alias);
  }
  const type = commonest(said.flatMap((entity) => entity.type || []));
  const description = said.findLast((entity) => entity.description)?.description;
  const all = [...records.values()];
  return {
    key,
    name,
    ...(type && { type }),
    ...(description && { description }),
    aliases: [...spellings.values()],
    folder: commonest(all.flatMap((record) => record.category || [])) ?? "",
    records: all,
  };
}

function edgesOf(assertions: Assertion[], keyOf: (name: string) => string): GraphEdge[] {
  const edges = new Map<string, GraphEdge>();
  for (const { record, at, relationships } of assertions) {
    for (const { type, description, weight = 1, ...ends } of relationships) {
      const [source, target] = [keyOf(ends.source), keyOf(ends.target)];
      // A link between two names of one thing says nothing once they are merged.
      if (source === target && foldName(ends.source) !== foldName(ends.target)) continue;
      const id = `${source}\0${target}\0${foldName(type).replace(/[\s-]/g, "_")}`;
      const edge = edges.get(id) ?? { source, target, type, weight: 0, at, records: [] };
      edges.set(id, edge);
      if (description) edge.description = description;
      if (edge.records.at(-1) === record.ref) continue;
      edge.records.push(record.ref);
      edge.weight = Math.min(Number.MAX_SAFE_INTEGER, edge.weight + Math.max(0, weight));
      edge.at = at;
    }
  }
  return [...edges.values()];
}

/** The result depends on the files alone, and not on the order in which they were indexed. */
export function buildGraph(brain: string, given: Assertion[], decisions: Decisions): Graph {
  const order = ({ at, record }: Assertion) => at + record.ref;
  const assertions = given.toSorted(
    (a, b) => Number(order(a) > order(b)) - Number(order(a) < order(b)),
  );
  const declared = assertions.flatMap((assertion) => assertion.entities);
  const keyOf = canonicalNames(declared, decisions.merges);

  const mentions = new Map<string, Mentions>();
  for (const { record, entities, relationships } of assertions) {
    const ends = relationships.flatMap(({ source, target }) => [source, target]);
    const named = new Set(entities.map(({ name }) => foldName(name)));
    const bare = ends.filter((name) => !named.has(foldName(name))).map((name) => ({ name }));
    for (const entity of [...entities, ...bare]) {
      const key = keyOf(entity.name);
      const held: Mentions = mentions.get(key) ?? { said: [], records: new Map() };
      held.said.push(entity);
      held.records.set(record.id, record);
      mentions.set(key, held);
    }
  }

  const chosenNames = new Map(decisions.merges.map(({ into }) => [foldName(into), into]));
  const entities = new Map<string, GraphEntity>();
  const names = new Map<string, string>();
  for (const [key, held] of mentions) {
    const entity = entityOf(key, held, chosenNames.get(key));
    entities.set(key, entity);
    for (const name of [key, ...entity.aliases])
      if (keyOf(name) === key) names.set(foldName(name), key);
  }
  for (const { name } of decisions.merges) {
    if (entities.has(keyOf(name))) names.set(foldName(name), keyOf(name));
  }
  // An entity's own home outranks that of one merged into it.
  const isOwn = ({ entity }: { entity: string }) => Number(keyOf(entity) === foldName(entity));
  for (const home of decisions.homes.toSorted((a, b) => isOwn(a) - isOwn(b))) {
    const entity = entities.get(keyOf(home.entity));
    if (entity) entity.folder = home.folder;
  }
  return { brain, entities, edges: edgesOf(assertions, keyOf), names };
}
