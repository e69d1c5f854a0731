import { edgesAt } from "./adjacency.js";
import { nameOf } from "./entity-names.js";
import type { Graph, GraphEntity } from "./model.js";

const LISTED = 12;
const LONGEST_LINE = 200;

const counted = (number: number, one: string, many: string) =>
  `${number} ${number === 1 ? one : many}`;

function listing(heading: string, entries: string[]): string[] {
  const line = (entry: string) => [...entry.replace(/\s+/g, " ")].slice(0, LONGEST_LINE).join("");
  return entries.length > 0 ? ["", `${heading}:`, ...entries.map((one) => `- ${line(one)}`)] : [];
}

const explained = (subject: string, description?: string) =>
  description ? `${subject}: ${description}` : subject;

/** A report from what the records declare. `members` come with the most prominent first. */
export function reportOn(
  graph: Graph,
  title: string,
  members: GraphEntity[],
  filed?: { count: number; titles: string[] },
): string {
  const keys = new Set(members.map(({ key }) => key));
  const edges = members
    .flatMap(({ key }) => edgesAt(graph, key).filter((edge) => edge.source === key))
    .filter((edge) => keys.has(edge.target))
    .sort((a, b) => b.weight - a.weight);
  const sizes = [
    ...(filed ? [counted(filed.count, "record or source", "records and sources")] : []),
    counted(members.length, "entity", "entities"),
    counted(edges.length, "relationship", "relationships"),
  ];
  const entities = members
    .slice(0, LISTED)
    .map(({ name, type, description }) =>
      explained(type ? `${name} (${type})` : name, description),
    );
  const relationships = edges
    .slice(0, LISTED)
    .map(({ source, type, target, description }) =>
      explained(`${nameOf(graph, source)} ${type} ${nameOf(graph, target)}`, description),
    );
  return [
    `${title}: ${sizes.join(", ")}.`,
    ...listing("Main entities", entities),
    ...listing("Strongest relationships", relationships),
    ...listing("Latest", filed?.titles ?? []),
  ].join("\n");
}
