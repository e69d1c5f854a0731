import { linksFor, projectOf } from "../workspace/project.js";
import { DEFAULT_BRAIN, indexedBrains, type KnownBrain, named } from "./reach.js";
import type { Session } from "./session.js";
import { readSwitches } from "./switches.js";

/** A workspace with members shares its brains with them. */
export const hasTeam = async ({ workspace }: Session) =>
  (await (await import("./roster.js")).readRoster(workspace)).members.length > 0;

/** The agents that this device's user trusts in every project's own brain. */
async function trustedInProjects(session: Session): Promise<string[]> {
  if (!session.mayUseDevice) return [];
  const { trusted } = await readSwitches(session.workspace);
  return trusted.length > 0 && (await hasTeam(session)) ? [] : trusted;
}

/** Whether what the calling agent saves in a brain, which may be about to be made, takes effect at once. */
export async function trusts(session: Session, brain: KnownBrain): Promise<boolean> {
  const { agent = "" } = session;
  if (session.actor.endUser) return brain.name === session.actor.endUser.brain;
  if (brain.trusted.includes(agent)) return true;
  if (brain.name === DEFAULT_BRAIN || !(await trustedInProjects(session)).includes(agent))
    return false;
  const project = await projectOf(session);
  if (project?.brains) return named([brain], project.brains[0] ?? "") !== undefined;
  return project?.isRepository === true && !named(await indexedBrains(session), brain.name);
}

/** Every agent that a brain trusts, wherever it works. */
export async function trustedIn(session: Session, brain: KnownBrain): Promise<string[]> {
  const wide = brain.name === DEFAULT_BRAIN ? [] : await trustedInProjects(session);
  if (wide.length === 0) return brain.trusted;
  const isOwn = [...(await linksFor(session)).values()].some(([first = ""]) =>
    named([brain], first),
  );
  return isOwn ? [...new Set([...brain.trusted, ...wide])] : brain.trusted;
}
