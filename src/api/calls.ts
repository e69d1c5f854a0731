import { chatRoutes } from "./routes/chats.js";
import { recordRoutes } from "./routes/records.js";
import { sourceRoutes } from "./routes/sources.js";
import { transferRoutes } from "./routes/transfers.js";

/**
 * The HTTP API: one row for each SDK call. The call's leading arguments fill the path's parameters
 * and then the fields named after the path. Those fields and its options object are the query of a
 * GET or DELETE, and otherwise the JSON body.
 */
export const calls = {
  ...recordRoutes,
  ...sourceRoutes,
  ...chatRoutes,
  ...transferRoutes,

  status: "GET /api/status",
  doctor: "GET /api/doctor",
  search: "POST /api/search",
  ask: "POST /api/ask question",
  askStream: "POST /api/ask/stream question",
  context: "POST /api/context",
  sync: "POST /api/sync",
  consolidate: "POST /api/consolidate",

  "index.health": "GET /api/index/health",
  "index.retry": "POST /api/index/retry",
  "index.chunks": "GET /api/index/chunks/{ref}",

  "entities.list": "GET /api/entities",
  "entities.show": "GET /api/entities/{name}",
  "entities.similar": "GET /api/entities/{name}/similar",
  "entities.merge": "POST /api/entities/{name}/merge into",
  "entities.unmerge": "POST /api/entities/{name}/unmerge",
  "communities.list": "GET /api/communities",
  "communities.show": "GET /api/communities/{id}",
  "graph.export": "GET /api/graph",
  "graph.graphml": "GET /api/graph/graphml",
  "graph.path": "GET /api/graph/path from to",
  "graph.estimate": "POST /api/graph/estimate",
  "graph.extract": "POST /api/graph/extract",

  "brains.list": "GET /api/brains",
  "brains.create": "POST /api/brains name",
  "brains.show": "GET /api/brains/{name}",
  "brains.edit": "PATCH /api/brains/{name}",
  "brains.delete": "DELETE /api/brains/{name}",
  "brains.rename": "POST /api/brains/{name}/rename to",
  "brains.link": "POST /api/brains/{name}/link",
  "brains.unlink": "POST /api/brains/{name}/unlink",
  "brains.trust": "POST /api/agents/{agent}/trust",
  "brains.distrust": "POST /api/agents/{agent}/distrust",

  "agents.list": "GET /api/agents",
  "agents.import": "POST /api/agents/import source",
  "agents.show": "GET /api/agents/{name}",
  "agents.export": "GET /api/agents/{name}/export",
  "agents.settings": "POST /api/agent-settings",
  "agents.remember": "POST /api/agent-memories",
  "agents.promote": "POST /api/refs/{ref}/promote",
  "agents.log": "GET /api/agent-log",
  "memoryFiles.run": "POST /api/memory-files",

  "runs.list": "GET /api/runs",
  "runs.start": "POST /api/runs",
  "runs.show": "GET /api/runs/{ref}",
  "runs.step": "POST /api/runs/{ref}/steps",
  "runs.finish": "POST /api/runs/{ref}/finish",
  "runs.reject": "POST /api/runs/{ref}/reject",

  "lessons.list": "GET /api/lessons",
  "lessons.add": "POST /api/lessons",
  "lessons.show": "GET /api/lessons/{ref}",
  "lessons.edit": "PATCH /api/lessons/{ref}",
  "lessons.retire": "POST /api/lessons/{ref}/retire",
  "lessons.restore": "POST /api/lessons/{ref}/restore",

  "config.list": "GET /api/config",
  "config.get": "GET /api/config/{key}",
  "config.set": "PUT /api/config/{key} value",
  "config.update": "PATCH /api/config values",
  "config.unset": "DELETE /api/config/{key}",

  "connections.list": "GET /api/connections",
  connect: "POST /api/connections/{client}",
  disconnect: "DELETE /api/connections/{client}",
} as const;

export type CallName = keyof typeof calls;

/** The SDK calls that have no row, each with the reason. */
export const localCalls = {
  as: "The token decides who is calling.",
  brain: "`?brain=` names the brain.",
  close: "The server owns the open workspace.",
  keepCurrent: "The server does it by itself.",
  "folders.watch": "The server does it by itself.",
  onChange: "`GET /api/events` streams it.",
  export: "It writes to the server's disk. `GET /api/export` is the download.",
  "graph.save": "It writes to the server's disk. `graph.export` returns the graph.",
  attachment: "It returns bytes, which `GET /api/attachments/{ref}` serves.",
  hook: "Its events name files on the agent's own machine.",
} as const;
