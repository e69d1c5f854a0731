import { call } from "../row.js";

const connect = () => import("../../agents/clients/connect.js");
const connections = () => import("../../agents/clients/connections.js");
const distill = () => import("../../agents/distill/distill.js");
const distillation = () => import("../../agents/distill/settings.js");
const exporting = () => import("../../agents/store/export-agent.js");
const files = () => import("../../agents/memory-files/run-command.js");
const importing = () => import("../../agents/store/import-agent.js");
const info = () => import("../../agents/store/agent-info.js");
const lessons = () => import("../../agents/store/lessons.js");
const log = () => import("../../admin/audit-log.js");
const promote = () => import("../../content/records/promote.js");
const remember = () => import("../../agents/store/remember.js");
const runs = () => import("../../agents/store/runs.js");
const settings = () => import("../../agents/store/agent-settings.js");

export const agentCalls = {
  agents: {
    /** The agents that have a store on this device, with their counts. */
    list: call("GET /api/agents", info, "listAgents"),
    /** One agent, with what it knows and its active lessons. */
    show: call("GET /api/agents/{name}", info, "showAgent"),
    /** Changes what is given, for one agent or for all, and returns the settings. */
    settings: call("POST /api/agent-settings", settings, "agentSettings"),
    /** Saves a memory to an agent's own store, where it needs no review. */
    remember: call("POST /api/agent-memories", remember, "rememberForAgent"),
    /** Puts a memory or lesson in a brain, by default that of its project. */
    promote: call("POST /api/refs/{ref}/promote", promote, "promote"),
    /** Writes its memories and lessons to `path`, or without one returns them as `content`. */
    export: call("GET /api/agents/{name}/export", exporting, "exportAgent", {
      overHttp: { path: undefined, force: undefined },
    }),
    /** Merges an export, given as a path or as `{ content }`, without duplicates. */
    import: call("POST /api/agents/import source", importing, "importAgent", { heavy: true }),
    /** Agents' calls, newest first. */
    log: call("GET /api/agent-log", log, "listCalls"),
  },
  runs: {
    /** Starts a run in the caller's project. Its title is its task. */
    start: call("POST /api/runs", runs, "startRun"),
    /** Adds a step, with the facts that it found or the lesson of its failure. */
    step: call("POST /api/runs/{ref}/steps", runs, "addStep"),
    finish: call("POST /api/runs/{ref}/finish", runs, "finishRun"),
    /** For a person or the agent's reviewer. It gives the agent a lesson. */
    reject: call("POST /api/runs/{ref}/reject", runs, "rejectRun"),
    /** Newest first, without their steps. */
    list: call("GET /api/runs", runs, "listRuns"),
    /** One run, with its steps and what each saved. */
    show: call("GET /api/runs/{ref}", runs, "showRun"),
  },
  lessons: {
    /** From a rejected run or a failed step. A repeat strengthens the first. */
    add: call("POST /api/lessons", lessons, "addLesson"),
    /** Newest first. Retired ones only if asked for. */
    list: call("GET /api/lessons", lessons, "listLessons"),
    show: call("GET /api/lessons/{ref}", lessons, "showLesson"),
    edit: call("PATCH /api/lessons/{ref}", lessons, "editLesson"),
    /** Keeps it, but no longer gives it to the agent. */
    retire: call("POST /api/lessons/{ref}/retire", lessons, "retireLesson"),
    restore: call("POST /api/lessons/{ref}/restore", lessons, "restoreLesson"),
  },
  /** Has the chat model read archived chats, and propose what to keep. `dryRun` only estimates. */
  distill: call("POST /api/distill", distill, "distill", { heavy: true }),
  distillation: {
    /** Changes what is given, for this user on this machine, and returns the settings. */
    settings: call("POST /api/distill/settings", distillation, "distillSettings"),
    /** Reads the chats that have ended and wait, if that is turned on. A hook starts this. */
    readEnded: call("SDK", distill, "distillEnded"),
  },
  memoryFiles: {
    /** Runs a command of Anthropic's memory tool on the calling agent's own store. */
    run: call("POST /api/memory-files", files, "runMemoryCommand"),
  },
  /** Registers the MCP server, the skill and the hooks with a client. */
  connect: call("POST /api/connections/{client}", connect, "connectClient"),
  /** Takes them out again, and leaves the rest of the client's files. */
  disconnect: call("DELETE /api/connections/{client}", connect, "disconnectClient"),
  connections: {
    /** Every client, for the project and the user, with the state of its connection. */
    list: call("GET /api/connections", connections, "listConnections"),
  },
};
