import { foldName } from "../../../core/indexing/fold-name.js";
import { asData } from "../../../models/chat-data.js";
import { digest } from "../../../text/digest.js";
import { type Cluster, leidenLevels } from "../leiden-levels.js";
import type { Edge } from "../leiden-network.js";
import { type Extracted, partId, type Report } from "./stored.js";

const SEED = 1;
const LARGEST_UNDIVIDED = 10;
/** In characters, for the entities and again for the relationships. */
const SHOWN_LENGTH = 3000;

/** A community, and what the model is shown in order to write its report. */
export type Brief = Omit<Report, "title" | "report"> & { prompt: string };

/** An entity or a relationship in the words of one part. */
interface Line {
  keys: string[];
  text: string;
  part: string;
  isDescribed: boolean;
  /** How often a relationship is stated, or the sum of that over an entity's relationships. */
  weight: number;
}

const byText = (a: { text: string }, b: { text: string }) =>
  a.text < b.text ? -1 : Number(a.text > b.text);
const byWeight = (a: Line, b: Line) => b.weight - a.weight || byText(a, b);

function linesOf(extracted: Extracted[]) {
  const entities = new Map<string, Line>();
  const relationships = new Map<string, Line>();
  const parts = extracted.flatMap(({ source, parts }) =>
    parts.map((part) => ({ ...part, text: partId(source, part) })),
  );
  // Sorted, so that the order in which replies arrived changes nothing.
  for (const { text: part, ...found } of parts.sort(byText)) {
    function note(lines: Map<string, Line>, keys: string[], head: string, description?: string) {
      const id = keys.join("\0");
      if (lines.get(id)?.isDescribed || (lines.has(id) && !description)) return;
      const text = description ? `${head}: ${description}` : head;
      const weight = lines.get(id)?.weight ?? 0;
      lines.set(id, { keys, text, part, isDescribed: Boolean(description), weight });
    }
    for (const { name, type, description } of found.entities) {
      note(entities, [foldName(name)], type ? `${name} (${type})` : name, description);
    }
    for (const { source, target, type, description } of found.relationships) {
      const [from, to] = [foldName(source), foldName(target)];
      if (!entities.has(from) || !entities.has(to)) continue;
      note(relationships, [from, to, type], `${source} ${type} ${target}`, description);
      const stated = relationships.get([from, to, type].join("\0"));
      for (const line of [stated, entities.get(from), entities.get(to)]) if (line) line.weight++;
    }
  }
  const sorted = (lines: Map<string, Line>) => [...lines.values()].sort(byText);
  return { entities: sorted(entities), relationships: sorted(relationships) };
}

function weightiest(lines: Line[]): Line[] {
  const shown: Line[] = [];
  let length = 0;
  for (const line of lines.toSorted(byWeight)) {
    length += line.text.length;
    if (length > SHOWN_LENGTH) break;
    shown.push(line);
  }
  return shown.sort(byText);
}

/** The communities of what was extracted. Nothing else shapes them, so no memory is in a report. */
export function briefsOf(extracted: Extracted[]): Brief[] {
  const { entities, relationships } = linesOf(extracted);
  const places = new Map(entities.map(({ keys }, place) => [keys[0], place]));
  const edges = relationships.map(
    ({ keys, weight }): Edge => [places.get(keys[0]) ?? 0, places.get(keys[1]) ?? 0, weight],
  );
  const ids = new Map<Cluster | undefined, string>();
  const options = { seed: SEED, largest: LARGEST_UNDIVIDED };
  return leidenLevels(entities.length, edges, options).map((cluster) => {
    const members = cluster.nodes.flatMap((node) => entities[node] ?? []).sort(byWeight);
    const ties = weightiest(cluster.edges.flatMap((edge) => relationships[edge] ?? []));
    const keys = members.flatMap((member) => member.keys);
    const listed = (lines: Line[]) => lines.map(({ text }) => `- ${text}`).join("\n");
    const prompt = asData(
      `Entities:\n${listed(weightiest(members))}\n\nRelationships:\n${listed(ties)}`,
    );
    const id = digest(keys.toSorted().join("\0"));
    ids.set(cluster, id);
    const parent = ids.get(cluster.parent);
    return {
      id,
      level: cluster.level,
      ...(parent && { parent }),
      entities: keys,
      fingerprint: digest(prompt),
      parts: [...new Set([...members, ...ties].map(({ part }) => part))].sort(),
      prompt,
    };
  });
}
