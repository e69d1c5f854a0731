import { communitiesOf, folderCommunity } from "../../content/graph/communities.js";
import { nameOf } from "../../content/graph/entity-names.js";
import type { Community, GraphEntity } from "../../content/graph/model.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { folderOf } from "../../storage/layout.js";
import type { PassageFilter } from "../../storage/passage-index.js";
import { type GraphView, passingItems } from "./graph-view.js";

const MOST_LISTED = 12;

interface Member {
  id: number;
  ref: string;
  title: string;
}

/** A community, cut down to what passes the filters. */
export interface Theme extends Omit<Community, "entities" | "parent"> {
  /** The names of its best connected entities. */
  entities: string[];
  records: Member[];
}

/** A report that says nothing but what the passing records do. */
function filteredReport(view: GraphView, entities: GraphEntity[], records: Member[]): string {
  const keys = new Set(entities.map(({ key }) => key));
  const edges = [...new Set(entities.flatMap(({ key }) => view.edgesOf(key)))].filter(
    ({ source, target }) => keys.has(source) && keys.has(target),
  );
  const sections = {
    Entities: entities.map(({ name }) => name),
    Relationships: edges.map(
      (edge) =>
        `${nameOf(view.graph, edge.source)} ${edge.type} ${nameOf(view.graph, edge.target)}`,
    ),
    Records: records.map(({ title }) => title),
  };
  return Object.entries(sections)
    .filter(([, list]) => list.length > 0)
    .map(([heading, list]) => `${heading}: ${list.slice(0, MOST_LISTED).join("; ")}`)
    .join("\n");
}

export async function themesOf(workspace: Workspace, view: GraphView, filter: PassageFilter) {
  const { graph } = view;
  const communities = await communitiesOf(workspace, graph);
  if (communities.length === 0) return [];
  const rows = await passingItems(workspace, graph, filter)
    .where("type", "in", ["memory", "fact", "note", "article", "file"])
    .select(["id", "ref", "title", "category"])
    .orderBy("at", "desc")
    .orderBy("path")
    .execute();
  const byRef = new Map(rows.map((row) => [row.ref, row]));
  const byFolder = new Map<string, Member[]>();
  for (const row of rows) {
    for (let folder = row.category; folder !== ""; folder = folderOf(folder)) {
      const inFolder = byFolder.get(folderCommunity(folder)) ?? [];
      inFolder.push(row);
      byFolder.set(folderCommunity(folder), inFolder);
    }
  }

  // A folder that holds nothing but one other would repeat its report.
  const wrappers = new Set(
    communities
      .filter(({ id, parent = "" }) => byFolder.get(id)?.length === byFolder.get(parent)?.length)
      .map(({ kind, parent }) => kind === "folder" && parent),
  );

  return communities.flatMap(({ parent: _, ...community }): Theme[] => {
    const members = community.entities.flatMap((key) => view.entity(key) ?? []);
    const naming = members.flatMap((entity) => entity.records.map(({ ref }) => byRef.get(ref)));
    const records =
      community.kind === "folder"
        ? (byFolder.get(community.id) ?? [])
        : [...new Set(naming)].filter((row) => row !== undefined);
    if (records.length === 0 || wrappers.has(community.id)) return [];
    const refs = new Set(records.map(({ ref }) => ref));
    const leading = members
      .filter((entity) => entity.records.some(({ ref }) => refs.has(ref)))
      .slice(0, MOST_LISTED);
    const theme = { ...community, entities: leading.map(({ name }) => name), records };
    // A model's report draws on its entities' present records alone. The others look further.
    const isIntact =
      community.kind === "extracted" &&
      graph.asOf === undefined &&
      members.length === community.entities.length &&
      !naming.includes(undefined);
    if (view.isWhole || isIntact) return [theme];
    const title = community.kind === "folder" ? theme.title : theme.entities.slice(0, 3).join(", ");
    return [{ ...theme, title, report: filteredReport(view, leading, records) }];
  });
}
