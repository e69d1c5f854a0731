import type { PullOptions, PushOptions } from "../remote/move-brain.js";
import type { AgentLogInput } from "../workspace/audit-log.js";
import type { BrainInput, NewBrain } from "../workspace/brains.js";
import type { Session } from "../workspace/session.js";
import { agentStoresApi } from "./agents.js";

type InFolder = { folder?: string | undefined };
type InBrain = { brain?: string | undefined };

function brainsApi(session: Session) {
  const brains = () => import("../workspace/brains.js");
  const info = () => import("../workspace/brain-info.js");
  const folder = () => import("../workspace/brain-folder.js");
  const links = () => import("../workspace/brain-links.js");
  return {
    /** Makes a brain. Its name is unique in any letter case. */
    create: async (name: string | ({ name: string } & NewBrain), input: NewBrain = {}) =>
      (await brains()).createBrain(session, {
        ...input,
        ...(typeof name === "string" ? { name } : name),
      }),
    /** Every brain, or for an agent those in its reach. */
    list: async () => (await info()).listBrains(session, {}),
    /** One brain, with its counts and links. */
    show: async (name: string) => (await info()).showBrain(session, { name }),
    /** Changes its description, recall setting, writers or reviewers. */
    edit: async (name: string, input: BrainInput) =>
      (await brains()).editBrain(session, { ...input, name }),
    /** Renames it, and gives it any new description in the same save. Refs and links keep working. */
    rename: async (name: string, to: string, input: Pick<BrainInput, "description"> = {}) =>
      (await folder()).renameBrain(session, { ...input, name, to }),
    /** Removes it and all that it holds, for good. `default` is only emptied. */
    delete: async (name: string) => (await folder()).deleteBrain(session, { name }),
    /** Moves it, whole, to a team server. With `keep`, copies it. */
    push: async (name: string, options: PushOptions = {}) =>
      (await import("../remote/move-brain.js")).pushBrain(session, { ...options, name }),
    /** Moves it, whole, from a team server to this device. With `keep`, copies it. */
    pull: async (name: string, options: PullOptions = {}) =>
      (await import("../remote/move-brain.js")).pullBrain(session, { ...options, name }),
    /** Lets a project folder draw on it. The folder defaults to the caller's project. */
    link: async (name: string, input: InFolder = {}) =>
      (await links()).linkBrain(session, { ...input, name }),
    /** Undoes a link. */
    unlink: async (name: string, input: InFolder = {}) =>
      (await links()).unlinkBrain(session, { ...input, name }),
    /** Lets an agent's memories take effect at once, by default in the brain that takes writes. */
    trust: async (agent: string, input: InBrain = {}) =>
      (await brains()).trustAgent(session, { ...input, agent }),
    /** Makes an agent's memories wait for review again. */
    distrust: async (agent: string, input: InBrain = {}) =>
      (await brains()).distrustAgent(session, { ...input, agent }),
  };
}

export function workspaceApi(session: Session) {
  const config = () => import("../workspace/config.js");
  return {
    brains: brainsApi(session),
    /** Counts, what waits for review, and the state of the index and the model. */
    status: async () => (await import("../workspace/status.js")).workspaceStatus(session, {}),
    /** Checks the workspace, and says how to mend what is wrong. */
    doctor: async () => (await import("../doctor/doctor.js")).diagnose(session),
    /** Calls `listener` within a second of a write by any process. Resolves to a way to stop. */
    onChange: async (listener: () => void) =>
      (await import("../workspace/changes.js")).onChange(session.workspace, listener),
    config: {
      /** Every setting, with its value and its default. */
      list: async () => (await config()).listSettings(session, {}),
      /** One setting. */
      get: async (key: string) => (await config()).getSetting(session, { key }),
      /** Checks a value and writes it to acervo.yaml. */
      set: async (key: string, value: string) =>
        (await config()).setSetting(session, { key, value }),
      /** Changes several settings, or none if one is refused. Null gives one its default. */
      update: async (values: Record<string, string | null>) =>
        (await config()).updateSettings(session, { values }),
      /** Returns a setting to its default. */
      unset: async (key: string) => (await config()).unsetSetting(session, { key }),
    },
    agents: {
      ...agentStoresApi(session),
      /** Agents' calls, newest first. */
      log: async (input: AgentLogInput = {}) =>
        (await import("../workspace/audit-log.js")).listCalls(session, input),
    },
  };
}
