import * as z from "zod";
import type { Page } from "../../../content/records/list.js";
import { handleFor } from "../../../core/access/brain-owner.js";
import { isMaker } from "../../../core/access/chat-access.js";
import { operation } from "../../../core/access/operation.js";
import { type Roster, readRoster } from "../../../core/access/roster.js";
import type { Session } from "../../../core/access/session.js";
import type { ChatInfo } from "../../../core/formats/chat.js";
import {
  allHeads,
  chatInput,
  findHead,
  readMessages,
  writeHead,
} from "../../../core/formats/chat-files.js";
import type { Workspace } from "../../../core/workspace/workspace.js";
import { AcervoError } from "../../../errors.js";
import type { Change } from "../../../storage/engine.js";
import { maskedTitle } from "./title.js";

/** A chat that is shared by link. It does not hold the link, which would open the chat. */
export interface ChatLink {
  /** The chat's id. */
  id: string;
  title: string;
  author: string;
  updated: string;
}

/** A link works only while the person who made it is in the team. */
export const hasLiveLink = ({ members }: Roster, { share, maker }: ChatInfo) =>
  share !== undefined &&
  (maker === undefined || members.some(({ name }) => handleFor(name) === maker));

const withoutLink = (head: ChatInfo) => writeHead({ ...head, share: undefined });

/** The changes that end a member's links, so that none works again if the member comes back. */
export async function endLinksOf(workspace: Workspace, name: string): Promise<Change[]> {
  const heads = await allHeads(workspace);
  return heads.filter(({ share, maker }) => share && maker === handleFor(name)).map(withoutLink);
}

/** As with tokens, an admin oversees everyone's but the owner's. */
const oversees = (session: Session, head: ChatInfo) =>
  isMaker(session, head) || (session.manages && head.maker !== undefined);

async function linkOf(workspace: Workspace, head: ChatInfo): Promise<ChatLink> {
  const { id, author, updated } = head;
  // One damaged chat must not hide the other links, or keep its own from being revoked.
  const messages = await readMessages(workspace, id).catch((error: unknown) => {
    if (!(error instanceof AcervoError)) throw error;
  });
  return { id, title: messages ? maskedTitle(head, messages) : "", author, updated };
}

export const listLinks = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "account", to: "list the links to chats" },
  async run(session): Promise<Page<ChatLink>> {
    const { workspace } = session;
    const roster = await readRoster(workspace);
    const heads = (await allHeads(workspace))
      .filter((head) => hasLiveLink(roster, head) && oversees(session, head))
      .sort((a, b) => b.updated.localeCompare(a.updated));
    const items: ChatLink[] = [];
    for (const head of heads) items.push(await linkOf(workspace, head));
    return { items, total: items.length };
  },
});

export const revokeLink = operation({
  input: chatInput,
  access: { onlyPeople: "account", to: "revoke the link to a chat" },
  async run(session, { id }): Promise<ChatLink & { revoked: true }> {
    const { workspace } = session;
    async function linked(): Promise<ChatInfo> {
      const head = await findHead(workspace, id);
      if (head?.share && oversees(session, head)) return head;
      // It is not quoted, since the link itself is easily given for the id.
      const hint = {
        step: "command",
        subject: "chat --links",
        advice: "Take the id from the list of links.",
      } as const;
      throw new AcervoError("not_found", "No chat with that id is shared by link.", hint);
    }
    const link = await linkOf(workspace, await linked());
    await session.store.write(async ({ save }) => save([withoutLink(await linked())]));
    return { ...link, revoked: true };
  },
});
