import type { Define } from "./cli.js";

type Entry = [name: string, summary: string, load: () => Promise<Define>];

const actions = () => import("./commands/actions.js");
const connect = () => import("./commands/connect.js");
const memories = () => import("./commands/memories.js");
const refs = () => import("./commands/refs.js");
const search = () => import("./commands/search.js");
const workspace = () => import("./commands/workspace.js");

/** Every command, under its heading in the help. */
export const commandTable: Record<string, Entry[]> = {
  Everyday: [
    ["remember", "Store a memory (short for memories add)", async () => (await memories()).add],
    ["search", "Search by meaning, words and filters", async () => (await search()).search],
    [
      "ask",
      "Have the chat model answer from memory",
      async () => (await import("./commands/ask.js")).ask,
    ],
    ["recall", "List by filters alone, newest first", async () => (await search()).recall],
    [
      "review",
      "Decide on all that waits for you",
      async () => (await import("./commands/review.js")).review,
    ],
    ["chat", "Talk with the assistant", async () => (await import("./commands/chat.js")).chat],
    [
      "serve",
      "Open the web app, and serve the HTTP API and MCP",
      async () => (await import("./commands/serve.js")).serve,
    ],
    ["show", "Show anything that a ref names", async () => (await refs()).show],
    ["links", "Show what links to and from a ref", async () => (await refs()).links],
    ["move", "Move a record or source to a brain or category", async () => (await refs()).move],
    ["forget", "Remove a record or source for good", async () => (await refs()).forget],
  ],
  Records: [
    [
      "memories",
      "Observations, preferences and summaries",
      async () => (await memories()).memories,
    ],
    [
      "facts",
      "Facts, statements, questions, decisions and promises",
      async () => (await import("./commands/facts.js")).facts,
    ],
    [
      "actions",
      "Actions that are proposed for your approval",
      async () => (await actions()).actions,
    ],
    ["tasks", "What approved actions leave to be done", async () => (await actions()).tasks],
    [
      "proposals",
      "Changes that wait for you, such as removals",
      async () => (await import("./commands/proposals.js")).proposals,
    ],
    [
      "consolidate",
      "Propose merges, moves and groups that tidy up",
      async () => (await import("./commands/consolidate.js")).consolidate,
    ],
  ],
  Sources: [
    [
      "notes",
      "Markdown that records can cite",
      async () => (await import("./commands/notes.js")).notes,
    ],
    [
      "conversations",
      "Messages that records can cite",
      async () => (await import("./commands/conversations.js")).conversations,
    ],
    [
      "history",
      "Past chats with coding agents and ChatGPT",
      async () => (await import("./commands/history.js")).history,
    ],
    [
      "folders",
      "Code and documents that are searched where they are",
      async () => (await import("./commands/folders.js")).folders,
    ],
    [
      "import",
      "Import documents, or another application's export",
      async () => (await import("./commands/import.js")).importNotes,
    ],
    [
      "kb",
      "Knowledge bases: articles that every project shares",
      async () => (await import("./commands/kb.js")).kb,
    ],
    [
      "articles",
      "Write and publish a knowledge base's articles",
      async () => (await import("./commands/articles.js")).articles,
    ],
  ],
  Graph: [
    [
      "entities",
      "People, things and ideas that records name",
      async () => (await import("./commands/entities.js")).entities,
    ],
    [
      "graph",
      "Follow, export and extract relationships",
      async () => (await import("./commands/graph.js")).graph,
    ],
    [
      "communities",
      "Groups of entities, each with a report",
      async () => (await import("./commands/communities.js")).communities,
    ],
  ],
  Workspace: [
    ["init", "Create a workspace in a folder", async () => (await workspace()).init],
    ["status", "Show counts, index, model and what waits", async () => (await workspace()).status],
    [
      "brains",
      "Separate bodies of knowledge",
      async () => (await import("./commands/brains.js")).brains,
    ],
    [
      "config",
      "Read and change settings",
      async () => (await import("./commands/config.js")).config,
    ],
    [
      "export",
      "Write the workspace, or one --brain, to a zip",
      async () => (await import("./commands/export.js")).exportZip,
    ],
    [
      "migrate",
      "Copy the workspace into PostgreSQL, or back",
      async () => (await import("./commands/migrate.js")).migrate,
    ],
    ["sync", "Bring the index and vectors up to date", async () => (await workspace()).sync],
    [
      "index",
      "See what search lacks, mend it, and preview chunks",
      async () => (await import("./commands/index-health.js")).index,
    ],
    [
      "doctor",
      "Check the workspace and say how to mend it",
      async () => (await workspace()).doctor,
    ],
  ],
  Team: [
    [
      "members",
      "People who share this workspace, and their roles",
      async () => (await import("./commands/members.js")).members,
    ],
    [
      "tokens",
      "What lets a person or an agent use the server",
      async () => (await import("./commands/tokens.js")).tokens,
    ],
    [
      "remote",
      "The team servers that this device reaches",
      async () => (await import("./commands/remote.js")).remote,
    ],
  ],
  Agents: [
    ["connect", "Give an agent's client this memory", async () => (await connect()).connect],
    ["disconnect", "Take Acervo out of a client", async () => (await connect()).disconnect],
    [
      "context",
      "Print what an agent should know before it starts",
      async () => (await import("./commands/context.js")).context,
    ],
    [
      "hook",
      "Handle an event of an agent's client",
      async () => (await import("./commands/hook.js")).hook,
    ],
    ["mcp", "Serve MCP over stdio", async () => (await import("./commands/mcp.js")).mcp],
    [
      "agents",
      "Agents' own stores, their settings and their calls",
      async () => (await import("./commands/agents.js")).agents,
    ],
    [
      "runs",
      "What agents did, step by step",
      async () => (await import("./commands/runs.js")).runs,
    ],
    [
      "lessons",
      "What agents learned from rejections and failures",
      async () => (await import("./commands/lessons.js")).lessons,
    ],
  ],
};

export const commandNames = Object.values(commandTable).flatMap((entries) =>
  entries.map(([name]) => name),
);
