import { randomUUID } from "node:crypto";
import { AGENTS_ROOT, CHATS_ROOT, HISTORY_ROOT, isUserPath } from "../../storage/layout.js";
import type { Database } from "../../storage/tables.js";
import { holderOf, OWNER_HANDLE } from "../access/brain-owner.js";
import type { Workspace } from "../workspace/workspace.js";

// The index keeps one revision for what is shared, and one for what is each person's own. An engine
// knows only that some process wrote, and these tell any server who may hear of it.

const keyOf = (handle = "") => `revision:${handle}`;

async function renew(db: Database, holders: (string | undefined)[]): Promise<void> {
  if (holders.length === 0) return;
  const value = randomUUID();
  await db
    .insertInto("meta")
    .values([...new Set(holders.map(keyOf))].map((key) => ({ key, value })))
    .onConflict((on) => on.column("key").doUpdateSet({ value }))
    .execute();
}

const isInChat = (path: string) => path.startsWith(`${CHATS_ROOT}/`);

function holderAt(path: string): string | undefined {
  const [root, name = ""] = path.split("/", 2);
  return (
    holderOf(name) ?? (root === AGENTS_ROOT || root === HISTORY_ROOT ? OWNER_HANDLE : undefined)
  );
}

/** Call it in the transaction that changes what is at these paths. It passes over chats. */
export function revise(db: Database, paths: string[]): Promise<void> {
  // An empty path only asks for an interrupted change to be finished, which brings its own paths.
  // Nobody follows the changes of an end user, and no trace of one may outlast them.
  const followed = paths.filter((path) => path !== "" && !isInChat(path) && !isUserPath(path));
  return renew(db, followed.map(holderAt));
}

/** A change may alter who can open a chat, so call this both before and after it. */
export async function reviseChats(workspace: Workspace, db: Database, paths: string[]) {
  const ids = new Set(paths.filter(isInChat).map((path) => path.split("/", 2)[1] ?? ""));
  if (ids.size === 0) return;
  const { holdersOfChats } = await import("../access/chat-access.js");
  await renew(db, await holdersOfChats(workspace, [...ids]));
}

/** Changes with what is shared and with what is this person's, and with nothing else. */
export async function revisionFor(db: Database, handle: string): Promise<string> {
  const rows = await db
    .selectFrom("meta")
    .select("value")
    .where("key", "in", [keyOf(), keyOf(handle)])
    .orderBy("key")
    .execute();
  return rows.map(({ value }) => value).join();
}
