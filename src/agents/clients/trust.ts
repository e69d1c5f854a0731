import type { Session } from "../../core/access/session.js";
import { readSwitches } from "../../core/access/switches.js";
import { hasTeam, trusts } from "../../core/access/trust.js";
import type { BrainSettings } from "../../core/workspace/brain-file.js";
import {
  brainFileChange,
  brainForRepository,
  type Destination,
  destinationOf,
} from "../../core/workspace/destination.js";
import { projectOf } from "../../core/workspace/project.js";
import { trustInProjects } from "../store/agent-settings.js";

export interface Trust {
  /** The brain that the agent writes to from here. */
  brain: string;
  trusted: boolean;
  /** Set if this is about every project's own brain. */
  everyProject?: true;
}

/** A project with no brain gets its own, since trust in `default` would hold everywhere. */
async function brainOf(session: Session): Promise<Destination> {
  const project = session.brain === undefined ? await projectOf(session) : undefined;
  if (project && !project.brains) return brainForRepository(session, project.root);
  return destinationOf(session);
}

export async function trustOf(
  session: Session,
  agent: string,
  everywhere: boolean,
): Promise<Trust> {
  const { brain } = await brainOf(session);
  if (!everywhere)
    return { brain: brain.name, trusted: await trusts(session.as({ agent }), brain) };
  const { trusted } = await readSwitches(session.workspace);
  const holds = trusted.includes(agent) && !(await hasTeam(session));
  return { brain: brain.name, trusted: holds, everyProject: true };
}

export async function grantTrust(
  session: Session,
  agent: string,
  everywhere: boolean,
): Promise<Trust> {
  if (everywhere) await trustInProjects(session, agent, true);
  // Outside any project an agent writes to `default`, which is the user's own unless a team shares it.
  if (!everywhere || (session.folder === undefined && !(await hasTeam(session)))) {
    await session.store.write(async ({ save }) => {
      const { brain, setUp } = await brainOf(session);
      await save(setUp);
      const trusting = ({ trusted }: BrainSettings) => ({
        trusted: [...new Set([...trusted, agent])],
      });
      await save(await brainFileChange(session.workspace, brain.name, trusting));
    });
  }
  return trustOf(session, agent, everywhere);
}
