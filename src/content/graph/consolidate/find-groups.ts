import type { GraphEntity } from "../model.js";
import { folderName, type Suggestion } from "./plan.js";
import { byFolder, type Ties } from "./ties.js";

const SMALLEST_GROUP = 4;
const DISTINCT = 0.25;
const DENSE = 0.55;
/** Each member is related to this share of the others, or to `WELL_TIED` of them. */
const MEMBER_SHARE = 0.35;
const WELL_TIED = 6;
/** A group with more in one folder is that folder and some strays. */
const ONE_FOLDER_SHARE = 0.7;

/** Clustering a large graph lumps small groups together, so each cluster is clustered again. */
function finest(ties: Ties, members: GraphEntity[]): GraphEntity[][] {
  if (members.length < SMALLEST_GROUP) return [];
  const { parts, distinctness } = ties.clusters(members);
  const large = parts.filter((part) => part.length >= SMALLEST_GROUP);
  if (parts.length < 2 || (distinctness < DISTINCT && large.length > 1)) return [members];
  return large.flatMap((part) => finest(ties, part));
}

/** What is left once the loosely tied members have gone, the loosest first. */
function coreOf(ties: Ties, members: GraphEntity[]): Set<GraphEntity> {
  const core = new Set(members);
  const needed = () => Math.max(2, Math.min(WELL_TIED, MEMBER_SHARE * (core.size - 1)));
  for (let level = 1; level < needed(); level++) {
    const queue = [...core];
    for (const entity of queue) {
      const around = core.has(entity) ? ties.among(entity, core) : undefined;
      if (!around || around.length > level || around.length >= needed()) continue;
      core.delete(entity);
      queue.push(...around);
    }
  }
  return core;
}

function suggest(ties: Ties, core: Set<GraphEntity>): Suggestion[] {
  if (core.size < SMALLEST_GROUP) return [];
  const count = ties.countAmong(core);
  const density = count / ((core.size * (core.size - 1)) / 2);
  const folders = byFolder(core);
  const isSpread = [...folders.values()].every((own) => own.length <= ONE_FOLDER_SHARE * core.size);
  const isDense = (density >= DENSE && count > core.size) || 2 * count >= WELL_TIED * core.size;
  if (!isSpread || !isDense) return [];
  const members = ties.ranked(core);
  const entities = members.map(({ name }) => name);
  const title = entities.slice(0, 3).join(", ");
  const places = [...folders.keys()].sort().map(folderName).join(", ");
  return [
    {
      plan: { kind: "discover_community", title, entities },
      title: `Make a community around ${title}`,
      reason: `${core.size} entities form ${count} related pairs, although they are filed apart, in ${places}.`,
      confidence: 0.55 + 0.4 * density,
      evidence: members.flatMap((one) => ties.of(one).get(ties.among(one, core)[0] ?? one) ?? []),
    },
  ];
}

export const isDenseGroup = (ties: Ties, members: Set<GraphEntity>) =>
  suggest(ties, members).length > 0;

/** A tie across folders counts only if it is a side of a triangle, which a chance one seldom is. */
export function findGroups(ties: Ties): Suggestion[] {
  const bridging = ties.entities.filter((entity) =>
    [...ties.of(entity).keys()].some(
      (other) => other.folder !== entity.folder && ties.shareNeighbour(entity, other),
    ),
  );
  return finest(ties, bridging).flatMap((members) => suggest(ties, coreOf(ties, members)));
}
