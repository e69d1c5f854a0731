import { isAbsolute } from "node:path";
import { plainId } from "../../content/history/store-chat.js";
import {
  ASSISTANT_PARTITION,
  GENERAL_PARTITION,
  historyInReach,
} from "../../core/access/history-scope.js";
import { allBrains, DEFAULT_BRAIN, namedFor } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { agentMemoryIsOn } from "../../core/access/switches.js";
import type { StoredItem } from "../../core/items/item.js";
import { readItems } from "../../core/items/lookup.js";
import { idOf } from "../../core/items/refs.js";
import { isWithin } from "../../core/workspace/paths.js";
import { projectNamed, readLinks } from "../../core/workspace/project.js";
import { ownerOf } from "../../storage/layout.js";

export interface ArchivedChat {
  item: StoredItem;
  agent: string;
  run: StoredItem | undefined;
  /** The brain that its agent was opened on. */
  forBrain: string | undefined;
}

/** The chats of this device's apps, newest first, since the cap may end the reading early. */
export async function archivedChats(session: Session): Promise<ArchivedChat[]> {
  const partitions = (await historyInReach(session)).filter((one) => one !== ASSISTANT_PARTITION);
  if (partitions.length === 0) return [];
  const chats = await readItems(await session.device.items(partitions, { withHistory: true }));
  const runs = await readItems((await session.device.items()).where("type", "=", "run"));
  const runOf = new Map(runs.flatMap((run) => (run.chat ? [[plainId(run.chat), run]] : [])));
  return chats
    .sort((a, b) => b.updated.localeCompare(a.updated))
    .map((item) => {
      const { app = "", ref, author } = item;
      const run = runOf.get(idOf(ref).slice(app.length + 1));
      // A hook archives as its agent, and an import as the person.
      const agent = ownerOf(run?.brain ?? author) ?? app;
      return { item, run, agent, forBrain: item.forBrain ?? run?.forBrain };
    });
}

/** Whether the chat must go to no model. It is asked again before each request. */
export async function isWithheld(session: Session, { item, agent, forBrain }: ArchivedChat) {
  const { workspace } = session;
  const { project } = item;
  if (!(await agentMemoryIsOn(workspace, agent))) return true;
  // Gemini CLI may give only a hash of the project, whose brains then cannot be known.
  if (!project && item.brain !== GENERAL_PARTITION) return true;
  const links = await readLinks(workspace);
  const isHere = project !== undefined && isAbsolute(project);
  // A chat is filed under its repository, and may have worked in any linked folder of it.
  const below = [...links].filter(([folder]) => isHere && isWithin(project, folder));
  const names = [
    ...(forBrain ? [forBrain] : []),
    ...((isHere && projectNamed(project, links).brains) || (forBrain ? [] : [DEFAULT_BRAIN])),
    ...below.flatMap(([, linked]) => linked),
  ];
  const brains = await allBrains(workspace);
  // A brain that is not here is on a team server, where it may be set to `never`.
  return names.some((name) => (namedFor(session, brains, name)?.recall ?? "never") === "never");
}
