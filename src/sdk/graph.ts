import type { EntityListInput } from "../graph/entities.js";
import type { ExtractInput } from "../graph/extract/extract.js";
import type { CommunityListInput } from "../graph/list-communities.js";
import type { GraphSaveOptions } from "../graph/save-graph.js";
import type { Session } from "../workspace/session.js";

export function graphApi(session: Session) {
  const exported = async () => (await import("../graph/export-graph.js")).exportGraph(session, {});
  return {
    entities: {
      /** Those with the most relationships and records first. */
      list: async (input: EntityListInput = {}) =>
        (await import("../graph/entities.js")).listEntities(session, input),
      /** By name or alias, with its relationships, records and communities. */
      show: async (name: string) =>
        (await import("../graph/entities.js")).showEntity(session, { name }),
      /** The entities whose names or descriptions are most like its own. */
      similar: async (name: string, options: { limit?: number | undefined } = {}) =>
        (await import("../graph/entities.js")).similarEntities(session, { ...options, name }),
      /** Makes `name` an alias of `into`. No record changes. */
      merge: async (name: string, into: string) =>
        (await import("../graph/merge-entities.js")).mergeEntities(session, { name, into }),
      /** Makes a name that was merged away an entity of its own again. */
      unmerge: async (name: string) =>
        (await import("../graph/merge-entities.js")).unmergeEntity(session, { name }),
    },
    graph: {
      /** What `extract` would read, and roughly how many tokens it would use. Calls no model. */
      estimate: async (input: ExtractInput = {}) =>
        (await import("../graph/extract/extract.js")).estimateExtraction(session, input),
      /** Has the chat model read what is new in notes, articles and files, and write reports. */
      extract: async (input: ExtractInput = {}) =>
        (await import("../graph/extract/extract.js")).extractGraph(session, input),
      /** The shortest chain of relationships between two entities, in either direction. */
      path: async (from: string, to: string) =>
        (await import("../graph/graph-path.js")).graphPath(session, { from, to }),
      /** Every entity, with its community, and every relationship. */
      export: exported,
      /** The same as a GraphML document. */
      graphml: async () => (await import("../graph/graphml.js")).toGraphml(await exported()),
      /** Writes either to a file. */
      save: async (path: string, options: GraphSaveOptions = {}) =>
        (await import("../graph/save-graph.js")).saveGraph(session, { ...options, path }),
    },
    communities: {
      /** Folders first, then groups that were discovered or extracted. */
      list: async (input: CommunityListInput = {}) =>
        (await import("../graph/list-communities.js")).listCommunities(session, input),
      /** By id or title, which for a folder is its category. */
      show: async (id: string) =>
        (await import("../graph/list-communities.js")).showCommunity(session, { id }),
    },
  };
}
