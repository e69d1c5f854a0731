import { AcervoError } from "../../errors.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import type { Database } from "../../storage/tables.js";
import type { BrainSettings } from "../workspace/brain-file.js";
import { brainKey } from "../workspace/brain-key.js";
import { projectOf, readLinks } from "../workspace/project.js";
import { belongsToAnother, isPersonal, personalName } from "./brain-owner.js";
import { manages, type Session } from "./session.js";

export const DEFAULT_BRAIN = "default";

export interface KnownBrain extends BrainSettings {
  name: string;
}

/** Every brain, other people's personal ones too. `default` is there even before it has a folder. */
export async function allBrains(db: Database): Promise<KnownBrain[]> {
  const rows = await db.selectFrom("brains").selectAll().orderBy("name").execute();
  const brains: KnownBrain[] = rows.map((row) => ({ ...row, trusted: JSON.parse(row.trusted) }));
  if (named(brains, DEFAULT_BRAIN)) return brains;
  return [{ name: DEFAULT_BRAIN, description: "", recall: "normal", trusted: [] }, ...brains];
}

export function named(brains: KnownBrain[], name: string): KnownBrain | undefined {
  return (
    brains.find((brain) => brain.name === name) ??
    brains.find((brain) => brainKey(brain.name) === brainKey(name))
  );
}

/** A personal brain also answers to its short name, unless a workspace brain has that. */
export const namedFor = (session: Session, brains: KnownBrain[], name: string) =>
  named(brains, name) ?? named(brains, personalName(session, name));

async function withBrokenFile(db: Database, brains: KnownBrain[]): Promise<KnownBrain[]> {
  const fileOf = ({ name }: KnownBrain) => `${brainFolder(name)}/${BRAIN_FILE}`;
  // A file that cannot be understood is indexed as `never`.
  const suspects = brains.filter(({ name, recall }) => recall === "never" && !isPersonal(name));
  if (suspects.length === 0) return [];
  const rows = await db
    .selectFrom("documents")
    .select("path")
    .where("path", "in", suspects.map(fileOf))
    .where("problem", "is not", null)
    .execute();
  return suspects.filter((brain) => rows.some(({ path }) => path === fileOf(brain)));
}

async function visibleAmong(session: Session, all: KnownBrain[]): Promise<KnownBrain[]> {
  const broken = manages(session) ? [] : await withBrokenFile(session.workspace.db, all);
  const brains = all.filter((one) => !belongsToAnother(session, one.name) && !broken.includes(one));
  const granted = session.grant?.brains?.map((name) => namedFor(session, brains, name));
  return granted ? brains.filter((brain) => granted.includes(brain)) : brains;
}

/** The brains that exist for the person behind the call, with the token that they use. */
export const visibleBrains = async (session: Session) =>
  visibleAmong(session, await allBrains(session.workspace.db));

/** The names of the others, for leaving them out of a query. */
export async function hiddenBrains(session: Session): Promise<string[]> {
  const all = await allBrains(session.workspace.db);
  const visible = new Set(await visibleAmong(session, all));
  return all.filter((brain) => !visible.has(brain)).map(({ name }) => name);
}

/** The brains that work in the caller's project draws on, or undefined if nothing narrows them. */
async function projectBrains(session: Session, brains: KnownBrain[]) {
  const { confinedTo } = session;
  if (confinedTo) return brains.filter(({ name }) => confinedTo.includes(name));
  const project = await projectOf(session);
  const always = (brain: KnownBrain) => brain.recall === "always";
  if (project?.brains) {
    const linked = project.brains.map((name) => named(brains, name));
    return brains.filter((brain) => always(brain) || linked.includes(brain));
  }
  if (session.agent === undefined || !project?.isRepository) return undefined;
  // A repository that an agent has not yet written in must not see what belongs to the others.
  const links = await readLinks(session.workspace);
  const taken = new Set([...links.values()].flat().map((name) => named(brains, name)));
  return brains.filter(
    (brain) => always(brain) || brain.name === DEFAULT_BRAIN || !taken.has(brain),
  );
}

/** What the caller may read or write by naming it. For a person, that is every visible brain. */
export async function readableBrains(session: Session): Promise<KnownBrain[]> {
  const brains = await visibleBrains(session);
  if (session.agent === undefined) return brains;
  const { openedOn } = session;
  const home = openedOn === undefined ? undefined : namedFor(session, brains, openedOn);
  return ((await projectBrains(session, brains)) ?? brains).filter(
    (brain) =>
      brain.recall !== "never" &&
      (openedOn === undefined || brain === home || brain.recall === "always"),
  );
}

/** The brain that the workspace was opened on, if it was and that brain is here. */
export async function homeBrain(session: Session): Promise<KnownBrain | undefined> {
  const { openedOn } = session;
  if (openedOn !== undefined) return namedFor(session, await visibleBrains(session), openedOn);
  return undefined;
}

function pick(readable: KnownBrain[], name: string, session: Session): KnownBrain {
  const brain = namedFor(session, readable, name);
  if (brain) return brain;
  // An agent is told the same of a brain that is closed to it as of one that does not exist.
  const hint =
    session.agent === undefined
      ? "`acervo brains list` shows them all, and `acervo brains create` makes one."
      : `Brains in reach: ${readable.map((known) => known.name).join(", ") || "none"}. A person can add one with \`acervo brains link\`.`;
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
