import { handleFor, holderOf, OWNER_HANDLE } from "../../core/access/brain-owner.js";
import { allBrains } from "../../core/access/reach.js";
import type { Roster } from "../../core/access/roster.js";
import { allHeads } from "../../core/formats/chat-files.js";
import type { Workspace } from "../../core/workspace/workspace.js";

/**
 * The handles of people who have personal brains or chats here, and of whose joining the roster
 * knows nothing: it was deleted, or never came with this copy of the workspace.
 */
export async function lostHandles(workspace: Workspace, roster: Roster): Promise<string[]> {
  const joined = roster.members.filter((member) => member.joined).map(({ name }) => name);
  const known = new Set([OWNER_HANDLE, ...[...joined, ...roster.former].map(handleFor)]);
  const holders = [
    ...(await allBrains(workspace)).flatMap(({ name }) => holderOf(name) ?? []),
    ...(await allHeads(workspace)).flatMap(({ maker }) => maker ?? []),
  ];
  return [...new Set(holders)].filter((handle) => !known.has(handle)).sort();
}

/** The name that a handle was made from, in lower case. */
export const nameIn = (handle: string) =>
  handle
    .replace(/~([\da-f]{1,5})~/g, (_, code: string) =>
      String.fromCodePoint(Number.parseInt(code, 16)),
    )
    .replace(/~$/, "");
