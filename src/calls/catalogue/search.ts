import { call } from "../row.js";

const ask = () => import("../../agents/assistant/ask.js");
const communities = () => import("../../content/graph/list-communities.js");
const entities = () => import("../../search/graph/entities.js");
const exporting = () => import("../../content/graph/export-graph.js");
const extract = () => import("../../content/graph/extract/extract.js");
const merging = () => import("../../search/graph/merge-entities.js");
const paths = () => import("../../search/graph/graph-path.js");
const saving = () => import("../../content/graph/save-graph.js");
const search = () => import("../../search/search.js");
const sync = () => import("../../admin/sync.js");

const IN_BRAIN = { place: "brain" } as const;

export const searchCalls = {
  /** Finds passages by words and meaning. Without a query, gives the newest that pass the filters. */
  search: call("POST /api/search", search, "search", { place: "search" }),
  /** Resolves when the index and the vectors are current. */
  sync: call("POST /api/sync", sync, "sync", { heavy: true }),
  /** Has the chat model answer a question from memory, citing refs that exist. */
  ask: call("POST /api/ask question", ask, "answer", IN_BRAIN),
  /** The same as it happens: look-ups, the text in pieces, and last a `done` event. */
  askStream: call("POST /api/ask/stream question", ask, "streamAnswer", {
    place: "brain",
    streams: true,
  }),
  entities: {
    /** Those with the most relationships and records first. */
    list: call("GET /api/entities", entities, "listEntities", { ...IN_BRAIN, heavy: "ifLarge" }),
    /** By name or alias, with its relationships, records and communities. */
    show: call("GET /api/entities/{name}", entities, "showEntity", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** The entities whose names or descriptions are most like its own. */
    similar: call("GET /api/entities/{name}/similar", entities, "similarEntities", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** Makes `name` an alias of `into`. No record changes. */
    merge: call("POST /api/entities/{name}/merge into", merging, "mergeEntities", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** Makes a name that was merged away an entity of its own again. */
    unmerge: call("POST /api/entities/{name}/unmerge", merging, "unmergeEntity", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
  },
  graph: {
    /** What `extract` would read, and roughly how many tokens it would use. Calls no model. */
    estimate: call("POST /api/graph/estimate", extract, "estimateExtraction", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** Has the chat model read what is new in notes, articles and files, and write reports. */
    extract: call("POST /api/graph/extract", extract, "extractGraph", { ...IN_BRAIN, heavy: true }),
    /** The shortest chain of relationships between two entities, in either direction. */
    path: call("GET /api/graph/path from to", paths, "graphPath", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** Every entity, with its community, and every relationship. */
    export: call("GET /api/graph", exporting, "exportGraph", { ...IN_BRAIN, heavy: "ifLarge" }),
    /** The same as a GraphML document. */
    graphml: call("GET /api/graph/graphml", saving, "exportGraphml", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** Writes either to a file. */
    save: call("SDK path", saving, "saveGraph", { place: "brain", disk: "only" }),
  },
  communities: {
    /** Folders first, then groups that were discovered or extracted. */
    list: call("GET /api/communities", communities, "listCommunities", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
    /** By id or title, which for a folder is its category. */
    show: call("GET /api/communities/{id}", communities, "showCommunity", {
      ...IN_BRAIN,
      heavy: "ifLarge",
    }),
  },
};
