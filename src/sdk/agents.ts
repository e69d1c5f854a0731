import type { AgentSettingsInput } from "../agents/agent-settings.js";
import type { AgentImportOptions, AgentImportSource } from "../agents/import-agent.js";
import type { LessonInput, LessonListInput } from "../agents/lessons.js";
import type { AgentMemoryInput } from "../agents/remember.js";
import type { Rejection, RunInput, RunListInput, StepInput } from "../agents/runs.js";
import type { Session } from "../workspace/session.js";
import type { Destination, Reason } from "./item-calls.js";

export function agentStoresApi(session: Session) {
  const info = () => import("../agents/agent-info.js");
  return {
    /** The agents that have a store on this device, with their counts. */
    list: async () => (await info()).listAgents(session, {}),
    /** One agent, with what it knows and its active lessons. */
    show: async (name?: string, page: { limit?: number; cursor?: string } = {}) =>
      (await info()).showAgent(session, { ...page, name }),
    /** Changes what is given, for one agent or for all, and returns the settings. */
    settings: async (input: AgentSettingsInput = {}) =>
      (await import("../agents/agent-settings.js")).agentSettings(session, input),
    /** Saves a memory to an agent's own store, where it needs no review. */
    remember: async (input: AgentMemoryInput) =>
      (await import("../agents/remember.js")).rememberForAgent(session, input),
    /** Puts a memory or lesson in a brain, by default that of its project. */
    promote: async (ref: string, to: Destination = {}) =>
      (await import("../agents/promote.js")).promote(session, { ...to, ref }),
    /** Writes its memories and lessons to `path`, or without one returns them as `content`. */
    export: async (
      name: string,
      to: { path?: string; force?: boolean; secrets?: "keep" | "redact" } = {},
    ) => (await import("../agents/export-agent.js")).exportAgent(session, { ...to, name }),
    /** Merges an export, given as a path or as `{ content }`, without duplicates. */
    import: async (source: AgentImportSource, options: AgentImportOptions = {}) =>
      (await import("../agents/import-agent.js")).importAgent(session, { ...options, source }),
  };
}

export function runsApi(session: Session) {
  const runs = () => import("../agents/runs.js");
  const lessons = () => import("../agents/lessons.js");
  return {
    runs: {
      /** Starts a run in the caller's project. Its title is its task. */
      start: async (input: RunInput) => (await runs()).startRun(session, input),
      /** Adds a step, with the facts that it found or the lesson of its failure. */
      step: async (ref: string, input: StepInput) =>
        (await runs()).addStep(session, { ...input, ref }),
      finish: async (ref: string, input: { outside?: boolean } = {}) =>
        (await runs()).finishRun(session, { ...input, ref }),
      /** For a person or the agent's reviewer. It gives the agent a lesson. */
      reject: async (ref: string, input: Rejection) =>
        (await runs()).rejectRun(session, { ...input, ref }),
      /** Newest first, without their steps. */
      list: async (input: RunListInput = {}) => (await runs()).listRuns(session, input),
      /** One run, with its steps and what each saved. */
      show: async (ref: string) => (await runs()).showRun(session, { ref }),
    },
    lessons: {
      /** From a rejected run or a failed step. A repeat strengthens the first. */
      add: async (input: LessonInput) => (await lessons()).addLesson(session, input),
      /** Newest first. Retired ones only if asked for. */
      list: async (input: LessonListInput = {}) => (await lessons()).listLessons(session, input),
      show: async (ref: string) => (await lessons()).showLesson(session, { ref }),
      edit: async (ref: string, input: { text: string; base?: { text: string } }) =>
        (await lessons()).editLesson(session, { ...input, ref }),
      /** Keeps it, but no longer gives it to the agent. */
      retire: async (ref: string, options: Reason = {}) =>
        (await lessons()).retireLesson(session, { ...options, ref }),
      restore: async (ref: string, options: Reason = {}) =>
        (await lessons()).restoreLesson(session, { ...options, ref }),
    },
  };
}
