import { agentName } from "../../core/access/actor.js";
import type { Writer } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import { agentMemoryIsOn } from "../../core/access/switches.js";
import type { StoredItem } from "../../core/items/item.js";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { AGENTS_ROOT, ownerOf } from "../../storage/layout.js";

const IGNORE_FILE = `${AGENTS_ROOT}/.gitignore`;

export const agentOf = (item: StoredItem) => ownerOf(item.brain) ?? item.brain;

/** The agent that a call is about: the one named, or else the caller. An agent names only itself. */
export function whichAgent(session: Session, named: string | undefined): string {
  const agent = named === undefined ? session.agent : agentName(named);
  if (agent === undefined) {
    throw new AcervoError("invalid_input", "No agent is named.", {
      step: "option",
      subject: "--agent NAME",
      advice: "Name one.",
    });
  }
  if ((session.agent ?? agent) === agent) return agent;
  throw new AcervoError(
    "not_permitted",
    `The store of "${agent}" is closed to the agent "${session.agent}".`,
    "Leave the name out to use your own.",
  );
}

/** As `whichAgent`, but a person may name none. */
export const agentIfAny = (session: Session, named: string | undefined) =>
  (named ?? session.agent) === undefined ? undefined : whichAgent(session, named);

export async function requireMemoryOn({ workspace }: Session, agent: string): Promise<void> {
  if (await agentMemoryIsOn(workspace, agent)) return;
  throw new AcervoError(
    "not_permitted",
    `Agent memory is turned off for "${agent}", so its store is neither read nor added to.`,
    { step: "agent-settings", advice: "Saving to a brain still works. A person can turn it on." },
  );
}

/** The stores ignore themselves, as a workspace may have been made beside an older .gitignore. */
export function writeStore<T>(session: Session, work: (writer: Writer) => Promise<T>) {
  const { documents } = session.workspace.device.engine;
  const ignore: Change = { kind: "write", path: IGNORE_FILE, content: "*\n" };
  const withIgnore = async (changes: Change[]) =>
    changes.length > 0 && !(await documents.stamp(IGNORE_FILE)) ? [ignore, ...changes] : changes;
  return session.device.write(({ store, save }) =>
    work({ store, save: async (changes) => save(await withIgnore(changes)) }),
  );
}
