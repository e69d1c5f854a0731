import type { Upkeep } from "../core/workspace/workspace.js";

export const upkeep: Upkeep = {
  indexUnread: async (workspace) =>
    (await import("./folders/index-folder.js")).indexUnread(workspace),
  indexFolders: async (workspace) =>
    (await import("./folders/index-folder.js")).indexFolders(workspace),
  sweepOf: async (workspace, brain) =>
    (await import("./graph/extract/sweep.js")).sweepOf(workspace, brain),
};
