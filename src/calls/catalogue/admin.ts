import { call } from "../row.js";

const chatSetup = () => import("../../admin/chat-setup.js");
const chunks = () => import("../../admin/chunk-preview.js");
const config = () => import("../../admin/config.js");
const doctor = () => import("../../admin/doctor/doctor.js");
const health = () => import("../../admin/index-health.js");
const members = () => import("../../admin/team/members.js");
const status = () => import("../../admin/status.js");
const tokens = () => import("../../admin/team/tokens.js");

export const adminCalls = {
  /** Counts, what waits for review, and the state of the index and the model. */
  status: call("GET /api/status", status, "workspaceStatus", { heavy: "ifLarge", place: "status" }),
  /** Checks the workspace, and says how to mend what is wrong. */
  doctor: call("GET /api/doctor", doctor, "diagnose", { heavy: "ifLarge" }),
  config: {
    /** Every setting, with its value and its default. */
    list: call("GET /api/config", config, "listSettings"),
    get: call("GET /api/config/{key}", config, "getSetting"),
    /** Checks a value and writes it to acervo.yaml. */
    set: call("PUT /api/config/{key} value", config, "setSetting", { heavy: "ifLarge" }),
    /** Changes several settings, or none if one is refused. Null gives one its default. */
    update: call("PATCH /api/config values", config, "updateSettings", { heavy: "ifLarge" }),
    /** Returns a setting to its default. */
    unset: call("DELETE /api/config/{key}", config, "unsetSetting", { heavy: "ifLarge" }),
  },
  chatModel: {
    /** The address and chat models of an Ollama that runs on this machine, or at OLLAMA_HOST. */
    find: call("POST /api/chat-model/find", chatSetup, "findOllama"),
    /** Sends the chat model a greeting, and nothing that is stored. */
    try: call("POST /api/chat-model/try", chatSetup, "tryChatModel"),
  },
  index: {
    /** The sources that search does not have as they are now, and what awaits embedding. */
    health: call("GET /api/index/health", health, "indexHealth", {
      heavy: "ifLarge",
      place: "brain",
    }),
    /** Reads failed and changed sources again, embeds what waits, and says what is left. */
    retry: call("POST /api/index/retry", health, "retryIndex", { heavy: true, place: "brain" }),
    /** How a source is cut, or would be with other settings. It changes nothing. */
    chunks: call("GET /api/index/chunks/{ref}", chunks, "previewChunks", { place: "ref" }),
  },
  /** Who is calling: the person, their role, and any agent or limits of the token. */
  me: call("GET /api/me", members, "whoAmI"),
  members: {
    /** Adds a person, and gives the single-use link that signs them in. */
    invite: call("POST /api/members name", members, "inviteMember", {
      overHttp: { recover: undefined },
    }),
    /** A single-use link that signs the caller in on another device. */
    link: call("POST /api/me/link", members, "signInLink"),
    /** The owner, then everyone who has been invited. */
    list: call("GET /api/members", members, "listMembers"),
    /** Makes someone an admin or a member. */
    role: call("PUT /api/members/{name}/role role", members, "changeRole"),
    /** Ends their tokens and sign-ins. What they wrote stays. */
    remove: call("DELETE /api/members/{name}", members, "removeMember"),
  },
  tokens: {
    /** A token for the caller or for their agent. It is shown only this once. */
    create: call("POST /api/tokens", tokens, "createToken"),
    /** The caller's tokens and sign-ins, and for the owner and admins also the members'. */
    list: call("GET /api/tokens", tokens, "listTokens"),
    /** Ends a token, and all that was made with it. */
    revoke: call("DELETE /api/tokens/{id}", tokens, "revokeToken"),
  },
};
