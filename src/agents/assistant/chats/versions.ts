import { isMaker } from "../../../core/access/chat-access.js";
import type { Session } from "../../../core/access/session.js";
import type { ChatInfo, ChatMessage, ChatVersion } from "../../../core/formats/chat.js";
import { readVersions, writeVersions } from "../../../core/formats/chat-files.js";
import { newId } from "../../../core/items/refs.js";
import type { Change } from "../../../storage/engine.js";

interface Cut {
  before: ChatMessage[];
  removed: ChatMessage[];
  /** The id of the version that takes their place. */
  restored?: string;
}

const saysSomething = (message: ChatMessage) =>
  message.text !== "" || (message.role === "assistant" && message.saves.length > 0);

/** The change that keeps messages which leave a chat, so that they can be got back. */
export async function setAside(
  session: Session,
  { id, workspace }: ChatInfo,
  { before, removed, restored }: Cut,
): Promise<Change[]> {
  const isWorthKeeping = removed.some(saysSomething);
  if (!isWorthKeeping && restored === undefined) return [];
  const versions = (await readVersions(session.workspace, id)).filter((one) => one.id !== restored);
  if (isWorthKeeping) {
    const made = { id: newId(), by: await session.author(), at: new Date().toISOString() };
    versions.push({ ...made, after: before.at(-1)?.id, workspace, messages: removed });
  }
  return [writeVersions(id, versions)];
}

/** Opening a chat to the workspace does not show what its maker had taken out of it before. */
export async function visibleVersions(session: Session, head: ChatInfo): Promise<ChatVersion[]> {
  const versions = await readVersions(session.workspace, head.id);
  return versions.filter(({ workspace }) => workspace || isMaker(session, head));
}
