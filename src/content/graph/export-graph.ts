import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { communitiesOf, folderCommunity } from "./communities.js";
import { listedGraphs } from "./find-entity.js";
import { type CommunityInfo, communityInfo } from "./list-communities.js";
import type { Community, Graph, GraphEdge } from "./model.js";
import { type EntityInfo, entityInfo } from "./present-graph.js";

export interface GraphExport {
  /** `community` is the id, within its brain, of the one that it belongs to most. */
  entities: (EntityInfo & { id: string; community?: string; records: string[] })[];
  /** `source` and `target` are entities' ids. */
  relationships: (GraphEdge & { brain: string })[];
  communities: CommunityInfo[];
}

/** A group that a person accepted, or else the home folder, or else the broadest extracted one. */
function mainCommunities(graph: Graph, communities: Community[]): Map<string, string> {
  const members = (kind: Community["kind"]) =>
    communities
      .filter((community) => community.kind === kind)
      .sort((a, b) => b.level - a.level)
      .flatMap(({ id, entities }) => entities.map((key) => [key, id] as const));
  const homes = [...graph.entities.values()]
    .filter(({ folder }) => folder !== "")
    .map(({ key, folder }) => [key, folderCommunity(folder)] as const);
  return new Map([...members("extracted"), ...homes, ...members("discovered")]);
}

function exported(graph: Graph, communities: Community[]): GraphExport {
  const { brain } = graph;
  const main = mainCommunities(graph, communities);
  const idOf = (key: string) => `${brain}/${key}`;
  return {
    entities: [...graph.entities.values()].map((entity) => ({
      id: idOf(entity.key),
      ...entityInfo(graph, entity),
      ...(main.has(entity.key) && { community: main.get(entity.key) }),
      records: entity.records.map(({ ref }) => ref),
    })),
    relationships: graph.edges.map((edge) => ({
      brain,
      ...edge,
      source: idOf(edge.source),
      target: idOf(edge.target),
      records: [...edge.records],
    })),
    communities: communities.map(communityInfo),
  };
}

export const exportGraph = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run(session): Promise<GraphExport> {
    const parts: GraphExport[] = [];
    for (const graph of await listedGraphs(session)) {
      parts.push(exported(graph, await communitiesOf(session.workspace, graph)));
    }
    return {
      entities: parts.flatMap((part) => part.entities),
      relationships: parts.flatMap((part) => part.relationships),
      communities: parts.flatMap((part) => part.communities),
    };
  },
});
