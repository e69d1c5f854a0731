import { posix } from "node:path";
import { foldName } from "../../../core/indexing/fold-name.js";
import type { StoredItem } from "../../../core/items/item.js";
import { idOf } from "../../../core/items/refs.js";
import { folderFor, openItem } from "../../records/item-edits.js";
import { moveWithLinks } from "../../records/moved-links.js";
import type { GraphEntity } from "../model.js";
import { splitOf } from "./find-splits.js";
import { decisionsIn, redecide } from "./graph-handlers.js";
import {
  entityStillNamed,
  findInBrain,
  OutdatedProposal,
  type ProposalContext,
  type ProposalHandler,
  requireInForce,
} from "./handler.js";
import { folderName, isMovable, type PlanOf, type Suggestion, type Trace } from "./plan.js";
import { byFolder, Ties } from "./ties.js";

type Parts = PlanOf<"split_folder">["parts"];

interface Refiling {
  item: StoredItem;
  from: string;
  to: string;
  stem: string;
}

/** No file is written over: one whose name is taken gets its id added. */
async function refile(context: ProposalContext, refilings: Refiling[]) {
  const { documents } = context.session.workspace.engine;
  const taken = new Set<string>();
  const isTaken = async (path: string) =>
    taken.has(path.toLowerCase()) || (await documents.stamp(path)) !== undefined;
  const moves = [];
  const renamed: string[] = [];
  for (const { item, from, to, stem } of refilings) {
    if (item.category !== from)
      throw new OutdatedProposal(
        context,
        `${item.ref} has been moved to ${folderName(item.category)}`,
      );
    const start = `${folderFor(item.brain, item.type, to)}/${stem}`;
    const { ext } = posix.parse(item.path);
    let path = start + ext;
    if (await isTaken(path)) {
      path = `${start}-${idOf(item.ref)}${ext}`;
      if (await isTaken(path)) throw new OutdatedProposal(context, `${path} is in the way`);
      renamed.push(item.ref);
    }
    taken.add(path.toLowerCase());
    const open = await openItem(context.session.workspace, item);
    moves.push({ open, to: { brain: item.brain, path } });
  }
  const trace: Trace = renamed.length > 0 ? { renamed } : {};
  return { changes: await moveWithLinks(context.session, moves), trace };
}

async function moveOut(context: ProposalContext, from: string, parts: Parts) {
  const refilings: Refiling[] = [];
  for (const { folder: to, records } of parts) {
    for (const ref of records) {
      const item = await requireInForce(context, ref);
      refilings.push({ item, from, to, stem: posix.parse(item.path).name });
    }
  }
  return refile(context, refilings);
}

/** Records take later edits back with them, and one that has been forgotten stays so. */
async function moveBack(
  context: ProposalContext,
  to: string,
  parts: Parts,
  { renamed = [] }: Trace,
) {
  const refilings: Refiling[] = [];
  for (const { folder: from, records } of parts) {
    for (const ref of records) {
      const item = await findInBrain(context, ref);
      if (!item) continue;
      const { name } = posix.parse(item.path);
      const stem = renamed.includes(ref) ? name.replace(`-${idOf(ref)}`, "") : name;
      refilings.push({ item, from, to, stem });
    }
  }
  return (await refile(context, refilings)).changes;
}

const isOf = (name: string) => (home: { entity: string }) =>
  foldName(home.entity) === foldName(name);

function setHome(context: ProposalContext, entity: string, folder: string | undefined) {
  return redecide(context, ({ homes }) => ({
    homes: [
      ...homes.filter((home) => !isOf(entity)(home)),
      ...(folder === undefined ? [] : [{ entity, folder }]),
    ],
  }));
}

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

export const moveEntity: ProposalHandler<PlanOf<"move_entity">> = {
  async apply(context, { entity: name, from, to, records }) {
    const entity = entityStillNamed(context, name);
    if (entity.key !== foldName(name))
      throw new OutdatedProposal(context, `"${name}" has become a name of "${entity.name}"`);
    if (entity.folder !== from)
      throw new OutdatedProposal(context, `"${name}" is now in ${folderName(entity.folder)}`);
    const now = moveFor(Ties.of(context.graph), entity)?.plan;
    if (now?.kind !== "move_entity" || now.to !== to)
      throw new OutdatedProposal(
        context,
        `most of what "${name}" is related to is no longer in ${to}`,
      );
    const home = (await decisionsIn(context)).homes.findLast(isOf(name))?.folder;
    const { changes, trace } = await moveOut(context, from, [{ folder: to, records }]);
    return {
      changes: [...changes, ...(await setHome(context, name, to))],
      trace: { ...trace, home },
    };
  },
  async undo(context, { entity, from, to, records }, trace) {
    if ((await decisionsIn(context)).homes.findLast(isOf(entity))?.folder !== to)
      throw new OutdatedProposal(context, `"${entity}" has been given another home`);
    const back = await moveBack(context, from, [{ folder: to, records }], trace);
    return [...back, ...(await setHome(context, entity, trace.home))];
  },
};

export const splitFolder: ProposalHandler<PlanOf<"split_folder">> = {
  async apply(context, { folder, parts }) {
    const moved = await moveOut(context, folder, parts);
    const ties = Ties.of(context.graph);
    const filed = ties.entities.filter((entity) => entity.folder === folder);
    if (splitOf(ties, folder, filed).length === 0)
      throw new OutdatedProposal(
        context,
        `${folderName(folder)} no longer holds distinct clusters`,
      );
    return moved;
  },
  undo: (context, { folder, parts }, trace) => moveBack(context, folder, parts, trace),
};
