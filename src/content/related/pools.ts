import { brainRows } from "../../core/access/brain-rows.js";
import { DEFAULT_BRAIN } from "../../core/access/reach.js";
import type { StoredItem } from "../../core/items/item.js";
import { type ItemQuery, toStored, unscopedItems } from "../../core/items/lookup.js";
import { brainKey } from "../../core/workspace/brain-key.js";
import { ProjectLinks, projectNamed, readLinks } from "../../core/workspace/project.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { ownerOf } from "../../storage/layout.js";
import { memoize } from "../../text/memoize.js";

/** The statements that are compared with each other, in each part that holds some. */
export interface Pool {
  key: string;
  members: { part: Workspace; items: ItemQuery }[];
}

/** In an agent's store, only what was captured from a chat has such a status. */
const CAPTURED = ["proposed", "rejected"];

const isCaptured = (item: StoredItem) =>
  ownerOf(item.brain) !== undefined && CAPTURED.includes(item.status);

function storePool({ device }: Workspace, { brain, type, project }: StoredItem): Pool {
  const items = unscopedItems(device.db)
    .where("items.brain", "=", brain)
    .where("items.type", "=", type)
    .where("items.status", "not in", CAPTURED)
    .where("items.project", project === undefined ? "is" : "=", project ?? null);
  return { key: JSON.stringify([brain, type, project]), members: [{ part: device, items }] };
}

/**
 * Gives each statement its pool: a brain's memories and facts, with what was captured for that
 * brain, or an agent's memories or lessons for one project. No relation leaves a pool.
 */
export async function poolFinder(workspace: Workspace): Promise<(item: StoredItem) => Pool> {
  const { device } = workspace;
  const rows = await unscopedItems(device.db)
    .select(["id", "ref", "data"])
    .where("status", "in", CAPTURED)
    .where("brain", "like", "agent:%")
    .where("type", "=", "memory")
    .execute();
  const links = rows.length > 0 ? await readLinks(workspace) : new ProjectLinks(workspace.dir);
  const names = rows.length > 0 ? await brainRows(workspace.db).select("name").execute() : [];
  // A project with no brain yet is a pool of its own.
  const brainAt = memoize((root) => {
    const { brains, isRepository } = projectNamed(root, links);
    return brains?.[0] ?? (isRepository ? root : DEFAULT_BRAIN);
  });
  const homeOf = ({ forBrain, project }: StoredItem) => {
    const home = forBrain ?? (project ? brainAt(project) : DEFAULT_BRAIN);
    return names.find(({ name }) => brainKey(name) === brainKey(home))?.name ?? home;
  };
  const captured = rows.map((row) => ({ id: row.id, home: homeOf(toStored(row)) }));

  return (item) => {
    if (ownerOf(item.brain) !== undefined && !isCaptured(item)) return storePool(workspace, item);
    const brain = isCaptured(item) ? homeOf(item) : item.brain;
    const own = unscopedItems(workspace.db)
      .where("items.brain", "=", brain)
      .where("items.type", "in", ["memory", "fact"]);
    const ids = captured.filter(({ home }) => home === brain).map(({ id }) => id);
    const waiting = { part: device, items: unscopedItems(device.db).where("items.id", "in", ids) };
    return {
      key: brain,
      members: [{ part: workspace, items: own }, ...(ids.length > 0 ? [waiting] : [])],
    };
  };
}
