import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import {
  AGENTS_ROOT,
  BRAIN_FILE,
  brainFolder,
  HISTORY_ROOT,
  isMarkdown,
  LINKS_FILE,
  REPOSITORIES_FILE,
} from "../../storage/layout.js";
import type { StoredItem } from "../items/item.js";
import { findExactly } from "../items/lookup.js";
import { isPersonConfirmed } from "../items/statements.js";
import { defaultBrainSettings } from "../workspace/brain-file.js";
import { homeBrain, indexedBrains, readableBrains } from "./reach.js";
import type { Session } from "./session.js";
import { readSwitches } from "./switches.js";
import { trusts } from "./trust.js";

const itemChanges = () => import("./item-change.js");

const onlyPeople = (path: string) =>
  new AcervoError("not_permitted", `Only a person can make this change to ${path}.`, {
    step: "review",
    advice: "Agents propose, and a person decides.",
  });

const outsideHome = (home: string | undefined) =>
  new AcervoError(
    "not_permitted",
    `This agent was opened on the brain "${home}", and changes nothing outside it.`,
    "Name no brain, or ask a person to make the change.",
  );

const isUnconfirmed = (item: StoredItem | undefined) =>
  item?.type === "memory" && !isPersonConfirmed(item);

/**
 * Trust lets an agent keep conversations, add memories, and replace those that no person has
 * confirmed. It pins nothing, rewords nothing, and brings nothing back.
 */
async function isTrustedSave(session: Session, change: Change): Promise<boolean> {
  if (change.kind !== "write" && change.kind !== "append") return false;
  const { isNew, before, after } = await (await itemChanges()).itemChange(session, change);
  if (after?.type === "conversation") return true;
  if (!after || !isUnconfirmed(after)) return false;
  if (!isNew) {
    const stands =
      before?.status === "confirmed" ||
      (before?.status === "proposed" && after.status === "rejected");
    if (!stands || !isUnconfirmed(before) || before?.text !== after.text) return false;
  }
  if (!after.supersedes || after.status !== "confirmed") return true;
  return isUnconfirmed(await findExactly(session, after.supersedes, after.brain));
}

/** Consolidating withdraws the tidy-ups that it suggested before, and that nobody has decided. */
async function isWithdrawal(session: Session, change: Change): Promise<boolean> {
  if (change.kind !== "remove" || !isMarkdown(change.path)) return false;
  const { before } = await (await itemChanges()).itemChange(session, change);
  return before?.type === "proposal" && before.kind !== "remove" && before.status === "proposed";
}

/** The first save in a repository, or in `default`, brings its brain along. */
async function brainsMadeBy({ workspace }: Session, changes: Change[]): Promise<string[]> {
  const made: string[] = [];
  for (const { kind, path } of changes) {
    const brain = path.split("/")[1] ?? "";
    const isBrainFile = kind === "write" && path === `${brainFolder(brain)}/${BRAIN_FILE}`;
    if (isBrainFile && !(await workspace.engine.documents.stamp(path))) made.push(brain);
  }
  return made;
}

async function guardBrain(session: Session, change: Change, made: string[]) {
  const name = change.path.split("/")[1] ?? "";
  if (session.actor.limits.openedOn !== undefined && (await homeBrain(session))?.name !== name) {
    throw outsideHome(session.actor.limits.openedOn);
  }
  if (made.includes(name) && change.path === `${brainFolder(name)}/${BRAIN_FILE}`) return;
  const isIt = (brain: { name: string }) => brain.name === name;
  const brain = (await readableBrains(session)).find(isIt);
  const isNew = made.includes(name) && !(await indexedBrains(session)).some(isIt);
  if (!brain && !isNew) throw onlyPeople(change.path);
  if (await (await itemChanges()).isProposal(session, change)) return;
  if (await isWithdrawal(session, change)) return;
  if (
    (await trusts(session, brain ?? { ...defaultBrainSettings, name })) &&
    (await isTrustedSave(session, change))
  )
    return;
  throw onlyPeople(change.path);
}

async function guardStore(session: Session, agent: string, change: Change) {
  const [, owner = "", ...rest] = change.path.split("/");
  if (owner === ".gitignore") return;
  const isOpen =
    owner === agent || (await readSwitches(session.workspace, owner)).reviewers.includes(agent);
  if (!isOpen || rest.length < 2 || !isMarkdown(change.path)) throw onlyPeople(change.path);
  if (session.actor.limits.openedOn === undefined) return;
  const { before, after } = await (await itemChanges()).itemChange(session, change);
  if ([before, after].some((item) => item && !item.forBrain))
    throw outsideHome(session.actor.limits.openedOn);
}

/** Agents only propose. Their own stores and the record of their chats are theirs to write. */
export async function guardAgent(session: Session, agent: string, changes: Change[]) {
  const made = await brainsMadeBy(session, changes);
  for (const change of changes) {
    const [root] = change.path.split("/");
    if (root === "brains") await guardBrain(session, change, made);
    else if (root === AGENTS_ROOT) await guardStore(session, agent, change);
    else if (
      root === LINKS_FILE || root === REPOSITORIES_FILE ? made.length === 0 : root !== HISTORY_ROOT
    ) {
      throw onlyPeople(change.path);
    }
  }
}
