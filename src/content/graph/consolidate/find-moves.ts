import type { GraphEntity } from "../model.js";
import { folderName, isMovable, type Suggestion } from "./plan.js";
import { byFolder, type Ties } from "./ties.js";

const FEWEST_NEIGHBOURS = 3;
const CLEAR_SHARE = 2 / 3;

/** Proposes the folder that holds most of an entity's neighbours, if it is not already there. */
export function moveFor(ties: Ties, entity: GraphEntity): Suggestion | undefined {
  const around = ties.of(entity);
  if (around.size < FEWEST_NEIGHBOURS) return undefined;
  const from = entity.folder;
  const [to, there = []] =
    [...byFolder(around.keys())].find(([, own]) => own.length >= CLEAR_SHARE * around.size) ?? [];
  // What is filed below a folder is in that folder already.
  if (!to || `${from}/`.startsWith(`${to}/`) || there.length < FEWEST_NEIGHBOURS) return undefined;
  const records = entity.records
    .filter(({ ref, category }) => category === from && isMovable(ref))
    .map(({ ref }) => ref)
    .filter((ref) => ties.named.get(ref)?.every((one) => one === entity || one.folder === to));
  return {
    plan: { kind: "move_entity", entity: entity.name, from, to, records },
    title: `Move "${entity.name}" to ${to}`,
    reason: `"${entity.name}" is filed in ${folderName(from)}, but ${there.length} of the ${around.size} entities related to it are in ${to}. Records that would move with it: ${records.length}.`,
    confidence: there.length / (around.size + 1),
    evidence: there.flatMap((other) => around.get(other) ?? []),
  };
}
