import { AcervoError } from "../../errors.js";
import type { Hint } from "../../next-step.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import type { Database, Tables } from "../../storage/tables.js";
import {
  type BrainSettings,
  defaultBrainRights,
  defaultBrainSettings,
  KNOWLEDGE_BASE,
  readBrainFile,
} from "../workspace/brain-file.js";
import { brainKey } from "../workspace/brain-key.js";
import { linksFor, projectOf } from "../workspace/project.js";
import { personalName } from "./brain-owner.js";
import { brainRows } from "./brain-rows.js";
import type { Session } from "./session.js";

export const DEFAULT_BRAIN = "default";

export interface KnownBrain extends BrainSettings {
  name: string;
}

type IndexedBrain = KnownBrain & Pick<Tables["brains"], "owner" | "rights">;

/** Every brain but end users', other people's personal ones too. `default` is there even before it has a folder. */
export async function allBrains({ db }: { db: Database }): Promise<IndexedBrain[]> {
  const rows = await brainRows(db).selectAll().execute();
  // Sorted here, since a query in their order would walk past every end user.
  rows.sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)));
  const brains = rows.map((row): IndexedBrain => ({ ...row, trusted: JSON.parse(row.trusted) }));
  if (named(brains, DEFAULT_BRAIN)) return brains;
  return [
    {
      ...defaultBrainSettings,
      name: DEFAULT_BRAIN,
      owner: null,
      rights: JSON.stringify(defaultBrainRights),
    },
    ...brains,
  ];
}

const readBrains = ({ workspace }: Session) => allBrains(workspace);

/** `allBrains`, read once for the call. */
export const indexedBrains = (session: Session) => session.cached(readBrains);

const readByName = async (session: Session) =>
  new Map((await indexedBrains(session)).map((brain) => [brain.name, brain]));

export const indexedBrain = async (session: Session, name: string) =>
  (await session.cached(readByName)).get(name);

export const isAnothers = (session: Session, { owner }: IndexedBrain) =>
  owner !== null && owner !== session.handle;

export const ownsBrain = async (session: Session) =>
  (await indexedBrains(session)).some(({ owner }) => owner === session.handle);

export function named(brains: KnownBrain[], name: string): KnownBrain | undefined {
  return (
    brains.find((brain) => brain.name === name) ??
    brains.find((brain) => brainKey(brain.name) === brainKey(name))
  );
}

/** A personal brain also answers to its short name, unless a workspace brain has that. */
export const namedFor = (session: Session, brains: KnownBrain[], name: string) =>
  named(brains, name) ?? named(brains, personalName(session, name));

/** The workspace brains whose brain.yaml cannot be understood, and so names no writers or reviewers. */
async function brokenBrains(session: Session): Promise<string[]> {
  const fileOf = (name: string) => `${brainFolder(name)}/${BRAIN_FILE}`;
  // Such a file is indexed as `never`.
  const suspects = (await indexedBrains(session))
    .filter(({ owner, recall }) => recall === "never" && owner === null)
    .map(({ name }) => name);
  if (suspects.length === 0) return [];
  const rows = await session.workspace.db
    .selectFrom("documents")
    .select("path")
    .where("path", "in", suspects.map(fileOf))
    .where("problem", "is not", null)
    .execute();
  return suspects.filter((name) => rows.some(({ path }) => path === fileOf(name)));
}

/** An end user's own brain, which needs no making, and the knowledge bases that are shared with all. */
async function brainsOfUser(session: Session): Promise<KnownBrain[]> {
  const { workspace, actor } = session;
  const brains = [{ ...defaultBrainSettings, name: actor.endUser?.brain ?? "" }];
  for (const brain of await indexedBrains(session)) {
    if (brain.recall !== "always" || brain.owner !== null) continue;
    const file = readBrainFile(
      await workspace.readText(`${brainFolder(brain.name)}/${BRAIN_FILE}`),
    );
    if (file.knowledge.kind === KNOWLEDGE_BASE) brains.push(brain);
  }
  return brains;
}

/** The brains that exist for the person behind the call, with the token that they use. */
export async function visibleBrains(session: Session): Promise<KnownBrain[]> {
  if (session.actor.endUser) return session.cached(brainsOfUser);
  const broken = session.manages ? [] : await session.cached(brokenBrains);
  const all = await indexedBrains(session);
  const brains = all.filter((one) => !isAnothers(session, one) && !broken.includes(one.name));
  const granted = session.actor.limits.brains?.map((name) => namedFor(session, brains, name));
  return granted ? brains.filter((brain) => granted.includes(brain)) : brains;
}

/** The names of the others. */
export async function hiddenBrains(session: Session): Promise<string[]> {
  const visible = new Set((await visibleBrains(session)).map(({ name }) => name));
  return (await indexedBrains(session))
    .map(({ name }) => name)
    .filter((name) => !visible.has(name));
}

/** The brains that work in the caller's project draws on, or undefined if nothing narrows them. */
async function projectBrains(session: Session, brains: KnownBrain[]) {
  const { confinedTo } = session.actor.limits;
  if (confinedTo) return brains.filter(({ name }) => confinedTo.includes(name));
  const project = await projectOf(session);
  const always = (brain: KnownBrain) => brain.recall === "always";
  if (project?.brains) {
    const linked = project.brains.map((name) => named(brains, name));
    return brains.filter((brain) => always(brain) || linked.includes(brain));
  }
  if (session.agent === undefined || !project?.isRepository) return undefined;
  // A repository that an agent has not yet written in must not see what belongs to the others.
  const links = await linksFor(session);
  const taken = new Set([...links.values()].flat().map((name) => named(brains, name)));
  return brains.filter(
    (brain) => always(brain) || brain.name === DEFAULT_BRAIN || !taken.has(brain),
  );
}

/** What the caller may read or write by naming it. For a person, that is every visible brain. */
export async function readableBrains(session: Session): Promise<KnownBrain[]> {
  const brains = await visibleBrains(session);
  if (session.agent === undefined) return brains;
  const { openedOn } = session.actor.limits;
  const home = openedOn === undefined ? undefined : namedFor(session, brains, openedOn);
  return ((await projectBrains(session, brains)) ?? brains).filter(
    (brain) =>
      brain.recall !== "never" &&
      (openedOn === undefined || brain === home || brain.recall === "always"),
  );
}

/** The brain that the workspace was opened on, if it was and that brain is here. */
export async function homeBrain(session: Session): Promise<KnownBrain | undefined> {
  const { openedOn } = session.actor.limits;
  if (openedOn !== undefined) return namedFor(session, await visibleBrains(session), openedOn);
  return undefined;
}

function pick(readable: KnownBrain[], name: string, session: Session): KnownBrain {
  const brain = namedFor(session, readable, name);
  if (brain) return brain;
  // An agent is told the same of a brain that is closed to it as of one that does not exist.
  const hint: Hint =
    session.agent === undefined
      ? { step: "find-or-create", subject: "brains" }
      : {
          step: "link-brain",
          advice: `Brains in reach: ${readable.map((known) => known.name).join(", ") || "none"}.`,
        };
  throw new AcervoError(
    "not_found",
    `There is no brain called "${name}"${session.agent === undefined ? "" : " in reach"}.`,
    hint,
  );
}

export async function requireBrain(session: Session, name: string): Promise<KnownBrain> {
  return pick(await readableBrains(session), name, session);
}

/** The brains that a list covers: the one named, or else those of the project, or else all. */
export async function listedBrains(session: Session): Promise<KnownBrain[]> {
  const readable = await readableBrains(session);
  if (session.brain !== undefined) return [pick(readable, session.brain, session)];
  return (await projectBrains(session, readable)) ?? readable;
}

/**
 * The brains that a search covers. Those set to `always` join the named ones, unless `only` is set.
 * `withheld` names the brains that were asked for but are set to `never`.
 */
export async function searchedBrains(session: Session, names: string[] = [], only = false) {
  const readable = await readableBrains(session);
  const wanted = names.length > 0 || session.brain === undefined ? names : [session.brain];
  const asked = wanted.map((name) => pick(readable, name, session));
  const chosen =
    asked.length > 0
      ? readable.filter((brain) => asked.includes(brain) || (!only && brain.recall === "always"))
      : ((await projectBrains(session, readable)) ?? readable);
  return {
    brains: chosen.filter((brain) => brain.recall !== "never").map((brain) => brain.name),
    withheld: asked.filter((brain) => brain.recall === "never").map((brain) => brain.name),
  };
}
