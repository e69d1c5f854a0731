import type { Define } from "./cli.js";

type Entry = [name: string, summary: string, load: () => Promise<Define>];

const entry = <Export extends string>(
  name: string,
  summary: string,
  load: () => Promise<NoInfer<Record<Export, Define>>>,
  exported: Export,
): Entry => [name, summary, async () => (await load())[exported]];

const actions = () => import("./commands/actions.js");
const agents = () => import("./commands/agents.js");
const articles = () => import("./commands/articles.js");
const ask = () => import("./commands/ask.js");
const brains = () => import("./commands/brains.js");
const chat = () => import("./commands/chat.js");
const communities = () => import("./commands/communities.js");
const config = () => import("./commands/config.js");
const connect = () => import("./commands/connect.js");
const consolidate = () => import("./commands/consolidate.js");
const context = () => import("./commands/context.js");
const conversations = () => import("./commands/conversations.js");
const distill = () => import("./commands/distill.js");
const entities = () => import("./commands/entities.js");
const exporting = () => import("./commands/export.js");
const facts = () => import("./commands/facts.js");
const folders = () => import("./commands/folders.js");
const graph = () => import("./commands/graph.js");
const history = () => import("./commands/history.js");
const hook = () => import("./commands/hook.js");
const importing = () => import("./commands/import.js");
const indexHealth = () => import("./commands/index-health.js");
const kb = () => import("./commands/kb.js");
const lessons = () => import("./commands/lessons.js");
const mcp = () => import("./commands/mcp.js");
const members = () => import("./commands/members.js");
const memories = () => import("./commands/memories.js");
const migrate = () => import("./commands/migrate.js");
const notes = () => import("./commands/notes.js");
const proposals = () => import("./commands/proposals.js");
const refs = () => import("./commands/refs.js");
const remote = () => import("./commands/remote.js");
const review = () => import("./commands/review.js");
const runs = () => import("./commands/runs.js");
const search = () => import("./commands/search.js");
const serve = () => import("./commands/serve.js");
const tokens = () => import("./commands/tokens.js");
const users = () => import("./commands/users.js");
const workspace = () => import("./commands/workspace.js");

/** Every command, under its heading in the help. */
export const commandTable: Record<string, Entry[]> = {
  Everyday: [
    entry("remember", "Store a memory (short for memories add)", memories, "add"),
    entry("search", "Search by meaning, words and filters", search, "search"),
    entry("ask", "Have the chat model answer from memory", ask, "ask"),
    entry("recall", "List by filters alone, newest first", search, "recall"),
    entry("review", "Decide on all that waits for you", review, "review"),
    entry("chat", "Talk with the assistant", chat, "chat"),
    entry("serve", "Open the web app, and serve the HTTP API and MCP", serve, "serve"),
    entry("show", "Show anything that a ref names", refs, "show"),
    entry("links", "Show what links to and from a ref", refs, "links"),
    entry("move", "Move a record or source to a brain or category", refs, "move"),
    entry("forget", "Remove a record or source for good", refs, "forget"),
  ],
  Records: [
    entry("memories", "Observations, preferences and summaries", memories, "memories"),
    entry("facts", "Facts, statements, questions, decisions and promises", facts, "facts"),
    entry("actions", "Actions that are proposed for your approval", actions, "actions"),
    entry("tasks", "What approved actions leave to be done", actions, "tasks"),
    entry("proposals", "Changes that wait for you, such as removals", proposals, "proposals"),
    entry(
      "consolidate",
      "Propose merges, moves and groups that tidy up",
      consolidate,
      "consolidate",
    ),
  ],
  Sources: [
    entry("notes", "Markdown that records can cite", notes, "notes"),
    entry("conversations", "Messages that records can cite", conversations, "conversations"),
    entry("history", "Past chats with coding agents, ChatGPT and Claude", history, "history"),
    entry("folders", "Code and documents that are searched where they are", folders, "folders"),
    entry("import", "Import documents, or another application's export", importing, "importNotes"),
    entry("kb", "Knowledge bases: articles that every project shares", kb, "kb"),
    entry("articles", "Write and publish a knowledge base's articles", articles, "articles"),
  ],
  Graph: [
    entry("entities", "People, things and ideas that records name", entities, "entities"),
    entry("graph", "Follow, export and extract relationships", graph, "graph"),
    entry("communities", "Groups of entities, each with a report", communities, "communities"),
  ],
  Workspace: [
    entry("init", "Create a workspace in a folder", workspace, "init"),
    entry("status", "Show counts, index, model and what waits", workspace, "status"),
    entry("brains", "Separate bodies of knowledge", brains, "brains"),
    entry("config", "Read and change settings", config, "config"),
    entry("export", "Write the workspace, or one --brain, to a zip", exporting, "exportZip"),
    entry("migrate", "Copy the workspace into PostgreSQL, or back", migrate, "migrate"),
    entry("sync", "Bring the index and vectors up to date", workspace, "sync"),
    entry("index", "See what search lacks, mend it, and preview chunks", indexHealth, "index"),
    entry("doctor", "Check the workspace and say how to mend it", workspace, "doctor"),
  ],
  Team: [
    entry("members", "People who share this workspace, and their roles", members, "members"),
    entry("tokens", "What lets a person or an agent use the server", tokens, "tokens"),
    entry("remote", "The team servers that this device reaches", remote, "remote"),
  ],
  Agents: [
    entry("connect", "Give an agent's client this memory", connect, "connect"),
    entry("disconnect", "Take Acervo out of a client", connect, "disconnect"),
    entry("context", "Print what an agent should know before it starts", context, "context"),
    entry("hook", "Handle an event of an agent's client", hook, "hook"),
    entry("mcp", "Serve MCP over stdio", mcp, "mcp"),
    entry("agents", "Agents' own stores, their settings and their calls", agents, "agents"),
    entry("users", "The users of your application, and what is held on each", users, "users"),
    entry("runs", "What agents did, step by step", runs, "runs"),
    entry("lessons", "What agents learned from rejections and failures", lessons, "lessons"),
    entry("distill", "Have a model read chats and propose what to keep", distill, "distill"),
  ],
};

export const commandNames = Object.values(commandTable).flatMap((entries) =>
  entries.map(([name]) => name),
);
