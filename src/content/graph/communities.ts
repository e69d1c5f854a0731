import type { Workspace } from "../../core/workspace/workspace.js";
import { folderOf } from "../../storage/layout.js";
import { byProminence } from "./adjacency.js";
import { reportOn } from "./community-report.js";
import { entityNamed } from "./entity-names.js";
import { extractedCommunities } from "./extract/stored.js";
import { readDecisions } from "./graph-file.js";
import { itemsInForce } from "./load-graph.js";
import type { Community, Graph, GraphEntity } from "./model.js";

const LATEST = 8;

interface Filed {
  count: number;
  titles: string[];
  members: Set<GraphEntity>;
}

const derived = new WeakMap<Graph, Community[]>();

export const folderCommunity = (folder: string) => `folder:${folder}`;

async function foldersOf({ db }: Workspace, graph: Graph): Promise<Map<string, Filed>> {
  const folders = new Map<string, Filed>();
  /** A folder holds what those below it do. */
  function* upFrom(category: string) {
    for (let folder = category; folder !== ""; folder = folderOf(folder)) {
      const filed: Filed = folders.get(folder) ?? { count: 0, titles: [], members: new Set() };
      folders.set(folder, filed);
      yield filed;
    }
  }
  const rows = await itemsInForce(db, graph)
    .select(["category", "title"])
    .where("type", "in", ["memory", "fact", "note", "article"])
    .where("category", "!=", "")
    .orderBy("at", "desc")
    .orderBy("path")
    .execute();
  for (const { category, title } of rows) {
    for (const filed of upFrom(category)) if (filed.count++ < LATEST) filed.titles.push(title);
  }
  for (const entity of graph.entities.values()) {
    const categories = new Set([entity.folder, ...entity.records.map((one) => one.category)]);
    for (const category of categories) {
      for (const filed of upFrom(category)) filed.members.add(entity);
    }
  }
  return folders;
}

/** The entities that these names stand for today, the most prominent first. */
function membersOf(graph: Graph, names: string[]): GraphEntity[] {
  const found = names.flatMap((name) => entityNamed(graph, name) ?? []);
  return [...new Set(found)].sort(byProminence(graph));
}

const keysOf = (members: GraphEntity[]) => members.map(({ key }) => key);

async function withoutModel(workspace: Workspace, graph: Graph): Promise<Community[]> {
  const { brain } = graph;
  const folders = [...(await foldersOf(workspace, graph))].sort(([a], [b]) => (a < b ? -1 : 1));
  const communities = folders.map(([folder, filed]): Community => {
    const members = [...filed.members].sort(byProminence(graph));
    const above = folderOf(folder);
    return {
      id: folderCommunity(folder),
      brain,
      kind: "folder",
      title: folder,
      level: folder.split("/").length - 1,
      ...(above && { parent: folderCommunity(above) }),
      entities: keysOf(members),
      report: reportOn(graph, folder, members, filed),
    };
  });
  for (const { id, title, entities } of (await readDecisions(workspace, brain)).communities) {
    const members = membersOf(graph, entities);
    if (members.length === 0) continue;
    const contents = { entities: keysOf(members), report: reportOn(graph, title, members) };
    communities.push({ id, brain, kind: "discovered", title, level: 0, ...contents });
  }
  return communities;
}

/** A brain's folders, the groups that a person accepted, and those that extraction found. */
export async function communitiesOf(workspace: Workspace, graph: Graph): Promise<Community[]> {
  const own = derived.get(graph) ?? (await withoutModel(workspace, graph));
  derived.set(graph, own);
  const extracted = (await extractedCommunities(workspace, graph.brain)).flatMap((community) => {
    const members = membersOf(graph, community.entities);
    if (members.length === 0) return [];
    const report = community.report || reportOn(graph, community.title, members);
    return [{ ...community, entities: keysOf(members), report }];
  });
  return [...own, ...extracted];
}
