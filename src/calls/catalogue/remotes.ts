import { call } from "../row.js";
import { brainCalls } from "./brains.js";

const context = () => import("../remote/context-call.js");
const hook = () => import("../remote/hook-call.js");
const moving = () => import("../remote/move-brain.js");
const remotes = () => import("../remote/remotes.js");

/** The calls that themselves make calls on a server. */
export const remoteCalls = {
  /** What an agent should know before it starts, within a budget of tokens. */
  context: call("POST /api/context", context, "buildContext"),
  /**
   * Handles an event of Claude Code, Codex or Gemini CLI. `reply` is what the client should read.
   * It has no route, since an event names files on the agent's own machine.
   */
  hook: call("SDK", hook, "handleHook"),
  brains: {
    ...brainCalls.brains,
    /** Moves it, whole, to a team server. With `keep`, copies it. */
    push: call("POST /api/brains/{name}/push", moving, "pushBrain", { heavy: true }),
    /** Moves it, whole, from a team server to this device. With `keep`, copies it. */
    pull: call("POST /api/brains/{name}/pull", moving, "pullBrain", { heavy: true }),
  },
  remote: {
    /** Connects this device to a team server, with a token or by an invitation link as `url`. */
    add: call("POST /api/remotes name url", remotes, "addRemote"),
    /** Each server, with its counts or the reason why it gave no answer. */
    list: call("GET /api/remotes", remotes, "listRemotes"),
    /** Forgets a server and its token. Nothing on it changes. */
    remove: call("DELETE /api/remotes/{name}", remotes, "removeRemote"),
  },
};
