import { openItem } from "../../content/records/item-edits.js";
import type { Session } from "../../core/access/session.js";
import { agentMemoryIsOn } from "../../core/access/switches.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { HISTORY_ROOT, pathsBelow } from "../../storage/layout.js";
import { ledgerChange, readLedger } from "./ledger.js";

/** These applications are agents of the same name. Others' chats may be with anyone. */
const AGENT_APPS = ["claude-code", "codex", "gemini", "opencode"];
/** An import may bring years of chats. Older rules may have lapsed, and more would flood the inbox. */
const RECENT_MS = 14 * 24 * 60 * 60 * 1000;
const MOST_PROPOSED = 20;

/** Chats that a hook archived have an agent for their author, and are read through their runs. */
async function recentImports({ device }: Session): Promise<StoredItem[]> {
  const { from, before } = pathsBelow(HISTORY_ROOT);
  const chats = (await device.items())
    .where("path", ">", from)
    .where("path", "<", before)
    .where("category", "in", AGENT_APPS)
    .where("author", "like", "person:%")
    .where("created", ">=", Date.now() - RECENT_MS)
    .orderBy("created", "desc");
  return readItems(chats);
}

/** Proposes what the person stated in imported chats, newest first. What is over the limit is passed over. */
export async function captureImported(session: Session): Promise<void> {
  const { workspace } = session;
  let room = MOST_PROPOSED;
  for (const [partition, chats] of byPartition(await recentImports(session))) {
    const { read } = await readLedger(session, partition);
    const unread = chats.filter(({ ref, messageCount = 0 }) => messageCount > (read[ref] ?? 0));
    if (unread.length === 0) continue;
    const { statementsIn } = await import("./statements.js");
    const { propose } = await import("./propose.js");
    for (const conversation of unread) {
      const agent = conversation.category;
      if (room <= 0 || !(await agentMemoryIsOn(workspace, agent))) continue;
      const { messages = [] } = await openItem(workspace, conversation);
      const prompts = messages
        .slice(read[conversation.ref])
        .filter((one) => one.speaker === "user");
      const statements = await statementsIn(
        workspace,
        prompts.map(({ text }) => text),
      );
      room -= await propose(session, { agent, conversation }, statements.slice(-room));
    }
    const counts = Object.fromEntries(
      chats.map(({ ref, messageCount = 0 }) => [ref, messageCount]),
    );
    await session.device.write(async ({ save }) =>
      save([ledgerChange(partition, { ...(await readLedger(session, partition)), read: counts })]),
    );
  }
}

function byPartition(chats: StoredItem[]) {
  const names = new Set(chats.map(({ brain }) => brain));
  return [...names].map((name) => [name, chats.filter(({ brain }) => brain === name)] as const);
}
