import type { Session } from "../../core/access/session.js";
import { storeScope } from "../../core/access/store-scope.js";
import { readSwitches } from "../../core/access/switches.js";
import type { StoredItem } from "../../core/items/item.js";
import { findItem, readItems, requireItem } from "../../core/items/lookup.js";
import { AcervoError } from "../../errors.js";
import { storeOf } from "../../storage/layout.js";
import { agentOf } from "./store.js";

/** A run that has been still for longer is no longer the one that an agent is speaking of. */
const RECENT_MS = 24 * 60 * 60 * 1000;
const MOST_RECENT = 20;

export async function isReviewer({ workspace, agent }: Session, of: string): Promise<boolean> {
  if (agent === undefined || agent === of) return false;
  return (await readSwitches(workspace, of)).reviewers.includes(agent);
}

/** A run that the caller may read: a person any, an agent its own and those that it reviews. */
export async function requireRun(session: Session, ref: string): Promise<StoredItem> {
  const run = await findItem(session.as({ agent: undefined }), ref, ["run"]);
  const reviews = run && (await isReviewer(session, agentOf(run)));
  return requireItem(reviews ? session.as({ agent: agentOf(run) }) : session, ref, ["run"]);
}

export function requireRunning(run: StoredItem): void {
  if (run.status === "running") return;
  const hint = { step: "command", subject: "runs start", advice: "Start another run." } as const;
  throw new AcervoError("conflict", `${run.ref} is already ${run.status}.`, hint);
}

/** The agent's runs of the last day in this project, the last to be active first. */
export async function recentRuns(session: Session, agent: string): Promise<StoredItem[]> {
  // A person may read every project's, and so is held to the agent's scope too.
  const scope = await storeScope(session, agent);
  if (!scope) return [];
  const runs = (await session.device.items(storeOf(agent)))
    .where(scope)
    .where("type", "=", "run")
    .orderBy("created", "desc")
    .limit(MOST_RECENT);
  return (await readItems(runs))
    .filter((run) => Date.now() - Date.parse(run.updated) < RECENT_MS)
    .sort((a, b) => Date.parse(b.updated) - Date.parse(a.updated));
}
