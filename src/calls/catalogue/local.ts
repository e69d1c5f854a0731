import { adminCalls } from "./admin.js";
import { agentCalls } from "./agents.js";
import { brainCalls } from "./brains.js";
import { chatCalls } from "./chats.js";
import { recordCalls } from "./records.js";
import { searchCalls } from "./search.js";
import { sourceCalls } from "./sources.js";
import { userCalls } from "./users.js";

/** The calls that one brain has. */
export const contentCalls = { ...recordCalls, ...sourceCalls, ...searchCalls };

/** Whether a call, such as "memories.add", can be made in a named brain. */
export const isContentCall = (name: string) => (name.split(".")[0] ?? "") in contentCalls;

/** The calls that one workspace answers by itself. */
export const localCalls = {
  ...contentCalls,
  ...brainCalls,
  ...agentCalls,
  ...chatCalls,
  ...adminCalls,
  ...userCalls,
};
