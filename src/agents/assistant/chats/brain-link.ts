import { allBrains, named } from "../../../core/access/reach.js";
import type { ScopedStore } from "../../../core/access/scoped-store.js";
import type { ChatInfo } from "../../../core/formats/chat.js";
import { allHeads, writeHead } from "../../../core/formats/chat-files.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import type { Change } from "../../../storage/engine.js";

const unlinked = ({ brain, ...head }: ChatInfo): ChatInfo => ({ ...head, deletedBrain: brain });

/** The changes that make chats follow a brain to its new name, or lose it if it has none. */
export async function relinkChats(
  workspace: Workspace,
  brain: string,
  to?: string,
): Promise<Change[]> {
  const linked = (await allHeads(workspace)).filter((head) => head.brain === brain);
  return linked.map((head) => writeHead(to ? { ...head, brain: to } : unlinked(head)));
}

/** A brain's folder can also be deleted by hand. */
export async function withLivingBrain(store: ScopedStore, head: ChatInfo): Promise<ChatInfo> {
  const isGone = head.brain !== undefined && !named(await allBrains(store), head.brain);
  return isGone ? unlinked(head) : head;
}
