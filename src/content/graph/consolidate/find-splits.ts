import { posix } from "node:path";
import { slugify } from "../../../text/file-names.js";
import type { GraphEntity } from "../model.js";
import { folderName, isMovable, type Suggestion } from "./plan.js";
import { byFolder, type Ties } from "./ties.js";

const SMALLEST_PART = 4;
/** The refs of more records would not fit in a proposal. */
const MOST_MOVED = 20_000;
/** Shares of the folder's related entities: in each part, and in all the parts together. */
const PART_SHARE = 0.15;
const COVERED_SHARE = 0.7;
/** A part's ties to the rest of the folder, for each tie inside it. */
const MOST_CROSSING = 0.2;
/** Ties for each member. Any chain or tree can be cut in two, which shows nothing. */
const COHESIVE = 1.25;
const NATS_PER_ENTITY = 1;

interface Part {
  members: Set<GraphEntity>;
  inside: number;
  crossing: number;
}

const pairsOf = (size: number) => (size * (size - 1)) / 2;

/** The nats needed to say which of some pairs are tied, if each is as likely as any other. */
function surprise(tied: number, pairs: number): number {
  const cost = (count: number) => (count > 0 ? -count * Math.log(count / pairs) : 0);
  return cost(tied) + cost(pairs - tied);
}

/** Some cut of any sparse folder looks clean. A real one explains more than it takes to describe. */
function beatsChance(ties: Ties, parts: Part[]): boolean {
  const all = new Set(parts.flatMap(({ members }) => [...members]));
  const sum = (value: (part: Part) => number) => parts.reduce((n, part) => n + value(part), 0);
  const [tied, pairs] = [ties.countAmong(all), pairsOf(all.size)];
  const across = tied - sum(({ inside }) => inside);
  const apart =
    sum(({ inside, members }) => surprise(inside, pairsOf(members.size))) +
    surprise(across, pairs - sum(({ members }) => pairsOf(members.size)));
  return across === 0 || surprise(tied, pairs) - apart >= NATS_PER_ENTITY * all.size;
}

/** A cluster with more ties to other folders than inside it is a piece of a group that spans them. */
function isOutpost(ties: Ties, { members, inside, crossing }: Part): boolean {
  const ends = [...members].reduce((sum, one) => sum + ties.of(one).size, 0);
  return ends - 2 * inside - crossing > inside;
}

function distinctParts(ties: Ties, entities: GraphEntity[]): Part[] {
  const all = new Set(entities);
  const related = entities.filter((entity) => ties.among(entity, all).length > 0);
  if (related.length < 2 * SMALLEST_PART) return [];
  const parts = ties
    .clusters(related)
    .parts.filter((part) => part.length >= Math.max(SMALLEST_PART, PART_SHARE * related.length))
    .map((part): Part => {
      const members = new Set(part);
      const inside = ties.countAmong(members);
      const ends = part.reduce((sum, one) => sum + ties.among(one, all).length, 0);
      return { members, inside, crossing: ends - 2 * inside };
    })
    .filter((part) => !isOutpost(ties, part))
    .filter(({ inside, crossing }) => crossing <= MOST_CROSSING * inside)
    .filter(({ members, inside, crossing }) => crossing === 0 || inside >= COHESIVE * members.size);
  const covered = parts.reduce((sum, part) => sum + part.members.size, 0);
  return covered >= COVERED_SHARE * related.length && beatsChance(ties, parts) ? parts : [];
}

/** A record goes with the part that has most of the entities that it names from the folder. */
function recordsOf(ties: Ties, { members }: Part, folder: string): string[] {
  const filed = [...members]
    .flatMap(({ records }) => records)
    .filter(({ ref, category }) => category === folder && isMovable(ref));
  return [...new Set(filed.map(({ ref }) => ref))].filter((ref) => {
    const named = ties.named.get(ref)?.filter((entity) => entity.folder === folder) ?? [];
    return 2 * named.filter((entity) => members.has(entity)).length > named.length;
  });
}

export function splitOf(ties: Ties, folder: string, entities: GraphEntity[]): Suggestion[] {
  const taken = new Set<string>();
  const found = distinctParts(ties, entities)
    .map((part, place) => {
      const names = ties.ranked(part.members).map(({ name }) => name);
      const slug = slugify(names[0] ?? "");
      const to = posix.join(folder, taken.has(slug) ? `${slug}-${place + 1}` : slug);
      taken.add(slug);
      return { ...part, names, to, records: recordsOf(ties, part, folder) };
    })
    .filter(({ records }) => records.length > 0);
  const moving = found.reduce((sum, { records }) => sum + records.length, 0);
  if (found.length < 2 || moving > MOST_MOVED) return [];
  const described = found.map(
    ({ names, to, records }) =>
      `- ${to}: ${names.length} entities around ${names.slice(0, 3).join(", ")}. Records to move: ${records.length}.`,
  );
  const parts = found.map(({ to, records }) => ({ folder: to, records }));
  return [
    {
      plan: { kind: "split_folder", folder, parts },
      title: `Split ${folderName(folder)} into ${found.length} folders`,
      reason: `The entities in ${folderName(folder)} form clusters that have little to do with each other.\n\n${described.join("\n")}`,
      confidence: 0.9 - Math.max(...found.map(({ crossing, inside }) => crossing / inside)),
      evidence: found.flatMap(({ records }) => records.slice(0, 2)),
    },
  ];
}

export function findSplits(ties: Ties): Suggestion[] {
  return [...byFolder(ties.entities)].flatMap(([folder, own]) => splitOf(ties, folder, own));
}
