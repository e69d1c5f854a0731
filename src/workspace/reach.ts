import { AcervoError } from "../errors.js";
import type { Database } from "../storage/tables.js";
import type { BrainSettings } from "./brain-file.js";
import { projectOf, readLinks } from "./project.js";
import type { Session } from "./session.js";

export const DEFAULT_BRAIN = "default";

export interface KnownBrain extends BrainSettings {
  name: string;
}

/** Every brain, by name. `default` is there even before it has a folder. */
export async function allBrains(db: Database): Promise<KnownBrain[]> {
  const rows = await db.selectFrom("brains").selectAll().orderBy("name").execute();
  const brains: KnownBrain[] = rows.map((row) => ({ ...row, trusted: JSON.parse(row.trusted) }));
  if (named(brains, DEFAULT_BRAIN)) return brains;
  return [{ name: DEFAULT_BRAIN, description: "", recall: "normal", trusted: [] }, ...brains];
}

/** Names match in any case, as folders do on macOS and Windows. */
export function named(brains: KnownBrain[], name: string): KnownBrain | undefined {
  const key = (text: string) => text.normalize("NFC").toLowerCase();
  return (
    brains.find((brain) => brain.name === name) ??
    brains.find((brain) => key(brain.name) === key(name))
  );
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

/** What the caller may read or write by naming it. For a person, that is every brain. */
export async function readableBrains(session: Session): Promise<KnownBrain[]> {
  const brains = await allBrains(session.workspace.db);
  if (session.agent === undefined) return brains;
  return ((await projectBrains(session, brains)) ?? brains).filter(
    (brain) => brain.recall !== "never",
  );
}

function pick(readable: KnownBrain[], name: string, session: Session): KnownBrain {
  const brain = named(readable, name);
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
