import { keyIn, nameOf } from "../../content/graph/entity-names.js";
import { extractedOf } from "../../content/graph/extract/stored.js";
import type { Session } from "../../core/access/session.js";
import type { Entity, Relationship } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { fold } from "../../text/fold.js";
import type { FoundEntity, FoundRelationship, SearchResult } from "../hit.js";
import type { Match } from "../present-hits.js";
import type { Node } from "./graph-view.js";
import type { Step } from "./neighbours.js";

export interface GraphFindings {
  matches: Match[];
  beside: Pick<SearchResult, "entities" | "relationships" | "communities">;
  warnings: string[];
}

const MOST_RELATIONSHIPS = 20;
/** Of the records of an entity or a relationship, the newest are given. */
const MOST_RECORDS = 10;

interface Assertions {
  entities: Entity[];
  relationships: (Relationship & { at: string })[];
}

/** Reads what chosen records assert, since the graph blends in those that a filter leaves out. */
function assertionReader({ workspace, store }: Session) {
  const extractions = new Map<string, ReturnType<typeof extractedOf>>();
  return async (brain: string, refs: string[]): Promise<Assertions> => {
    const extraction = extractions.get(brain) ?? extractedOf(workspace, brain);
    extractions.set(brain, extraction);
    const extracted = (await extraction).filter(({ source }) => refs.includes(source));
    const records = (await store.items()).where("ref", "in", refs).orderBy("at", "desc");
    const parts = (await readItems(records))
      .filter((item) => item.brain === brain)
      .flatMap((item) =>
        [item, ...extracted.filter(({ source }) => source === item.ref)].map(
          ({ entities = [], relationships = [] }) => ({ entities, relationships, at: item.at }),
        ),
      );
    return {
      entities: parts.flatMap((part) => part.entities),
      relationships: parts.flatMap(({ relationships, at }) =>
        relationships.map((one) => ({ ...one, at })),
      ),
    };
  };
}

type Reader = ReturnType<typeof assertionReader>;

const plain = (type: string) => fold(type).replace(/[\s_-]+/g, " ");

async function toEntity(read: Reader, { view, entity, weight }: Node): Promise<FoundEntity> {
  const { brain } = view.graph;
  const passing = view.recordsOf(entity).map(({ ref }) => ref);
  const records = passing.slice(-MOST_RECORDS);
  const declared =
    passing.length === entity.records.length
      ? [entity]
      : (await read(brain, records)).entities.filter(
          ({ name }) => keyIn(view.graph, name) === entity.key,
        );
  const type = declared.find((one) => one.type)?.type;
  const description = declared.find((one) => one.description)?.description;
  return {
    name: entity.name,
    brain,
    ...(type && { type }),
    ...(description && { description }),
    score: Number(weight.toFixed(4)),
    records,
  };
}

async function toRelationship(read: Reader, { view, edge }: Step): Promise<FoundRelationship> {
  const { brain } = view.graph;
  const passing = edge.records.filter((ref) => view.admits(ref));
  const asserted =
    passing.length === edge.records.length
      ? [edge]
      : (await read(brain, passing)).relationships.filter(
          ({ source, target, type }) =>
            keyIn(view.graph, source) === edge.source &&
            keyIn(view.graph, target) === edge.target &&
            plain(type) === plain(edge.type),
        );
  const description = asserted.find((one) => one.description)?.description;
  return {
    source: nameOf(view.graph, edge.source),
    target: nameOf(view.graph, edge.target),
    type: edge.type,
    brain,
    ...(description && { description }),
    weight: asserted.reduce((sum, { weight = 1 }) => sum + weight, 0),
    at: asserted[0]?.at ?? edge.at,
    records: passing.slice(-MOST_RECORDS),
  };
}

/** Entities and relationships as the records that pass the filters tell of them. */
export async function describe(session: Session, nodes: Node[], steps: Step[]) {
  const read = assertionReader(session);
  const once = [...new Map(steps.map((step) => [step.edge, step])).values()];
  return {
    entities: await Promise.all(nodes.map((node) => toEntity(read, node))),
    relationships: await Promise.all(
      once.slice(0, MOST_RELATIONSHIPS).map((step) => toRelationship(read, step)),
    ),
  };
}
