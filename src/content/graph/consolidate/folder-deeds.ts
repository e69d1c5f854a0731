import { posix } from "node:path";
import { foldName } from "../../../core/indexing/fold-name.js";
import type { StoredItem } from "../../../core/items/item.js";
import { idOf } from "../../../core/items/refs.js";
import { folderFor, openItem } from "../../records/item-edits.js";
import { moveWithLinks } from "../../records/moved-links.js";
import {
  type Deed,
  entityStillNamed,
  findInBrain,
  Overtaken,
  requireInForce,
  type Scene,
} from "./deed.js";
import { moveFor } from "./find-moves.js";
import { splitOf } from "./find-splits.js";
import { decisionsIn, redecide } from "./graph-deeds.js";
import { folderName, type PlanOf, type Trace } from "./plan.js";
import { Ties } from "./ties.js";

type Parts = PlanOf<"split_folder">["parts"];

interface Refiling {
  item: StoredItem;
  from: string;
  to: string;
  stem: string;
}

/** No file is written over: one whose name is taken gets its id added. */
async function refile(scene: Scene, refilings: Refiling[]) {
  const { documents } = scene.session.workspace.engine;
  const taken = new Set<string>();
  const isTaken = async (path: string) =>
    taken.has(path.toLowerCase()) || (await documents.stamp(path)) !== undefined;
  const moves = [];
  const renamed: string[] = [];
  for (const { item, from, to, stem } of refilings) {
    if (item.category !== from)
      throw new Overtaken(scene, `${item.ref} has been moved to ${folderName(item.category)}`);
    const start = `${folderFor(item.brain, item.type, to)}/${stem}`;
    const { ext } = posix.parse(item.path);
    let path = start + ext;
    if (await isTaken(path)) {
      path = `${start}-${idOf(item.ref)}${ext}`;
      if (await isTaken(path)) throw new Overtaken(scene, `${path} is in the way`);
      renamed.push(item.ref);
    }
    taken.add(path.toLowerCase());
    const open = await openItem(scene.session.workspace, item);
    moves.push({ open, to: { brain: item.brain, path } });
  }
  const trace: Trace = renamed.length > 0 ? { renamed } : {};
  return { changes: await moveWithLinks(scene.session, moves), trace };
}

async function moveOut(scene: Scene, from: string, parts: Parts) {
  const refilings: Refiling[] = [];
  for (const { folder: to, records } of parts) {
    for (const ref of records) {
      const item = await requireInForce(scene, ref);
      refilings.push({ item, from, to, stem: posix.parse(item.path).name });
    }
  }
  return refile(scene, refilings);
}

/** Records take later edits back with them, and one that has been forgotten stays so. */
async function moveBack(scene: Scene, to: string, parts: Parts, { renamed = [] }: Trace) {
  const refilings: Refiling[] = [];
  for (const { folder: from, records } of parts) {
    for (const ref of records) {
      const item = await findInBrain(scene, ref);
      if (!item) continue;
      const { name } = posix.parse(item.path);
      const stem = renamed.includes(ref) ? name.replace(`-${idOf(ref)}`, "") : name;
      refilings.push({ item, from, to, stem });
    }
  }
  return (await refile(scene, refilings)).changes;
}

const isOf = (name: string) => (home: { entity: string }) =>
  foldName(home.entity) === foldName(name);

function setHome(scene: Scene, entity: string, folder: string | undefined) {
  return redecide(scene, ({ homes }) => ({
    homes: [
      ...homes.filter((home) => !isOf(entity)(home)),
      ...(folder === undefined ? [] : [{ entity, folder }]),
    ],
  }));
}

export const moveEntity: Deed<PlanOf<"move_entity">> = {
  async apply(scene, { entity: name, from, to, records }) {
    const entity = entityStillNamed(scene, name);
    if (entity.key !== foldName(name))
      throw new Overtaken(scene, `"${name}" has become a name of "${entity.name}"`);
    if (entity.folder !== from)
      throw new Overtaken(scene, `"${name}" is now in ${folderName(entity.folder)}`);
    const now = moveFor(Ties.of(scene.graph), entity)?.plan;
    if (now?.kind !== "move_entity" || now.to !== to)
      throw new Overtaken(scene, `most of what "${name}" is related to is no longer in ${to}`);
    const home = (await decisionsIn(scene)).homes.findLast(isOf(name))?.folder;
    const { changes, trace } = await moveOut(scene, from, [{ folder: to, records }]);
    return {
      changes: [...changes, ...(await setHome(scene, name, to))],
      trace: { ...trace, home },
    };
  },
  async undo(scene, { entity, from, to, records }, trace) {
    if ((await decisionsIn(scene)).homes.findLast(isOf(entity))?.folder !== to)
      throw new Overtaken(scene, `"${entity}" has been given another home`);
    const back = await moveBack(scene, from, [{ folder: to, records }], trace);
    return [...back, ...(await setHome(scene, entity, trace.home))];
  },
};

export const splitFolder: Deed<PlanOf<"split_folder">> = {
  async apply(scene, { folder, parts }) {
    const moved = await moveOut(scene, folder, parts);
    const ties = Ties.of(scene.graph);
    const filed = ties.entities.filter((entity) => entity.folder === folder);
    if (splitOf(ties, folder, filed).length === 0)
      throw new Overtaken(scene, `${folderName(folder)} no longer holds distinct clusters`);
    return moved;
  },
  undo: (scene, { folder, parts }, trace) => moveBack(scene, folder, parts, trace),
};
