import type { Session } from "../../core/access/session.js";
import type { BrainSettings } from "../../core/workspace/brain-file.js";
import {
  brainFileChange,
  brainForRepository,
  type Destination,
  destinationOf,
} from "../../core/workspace/destination.js";
import { projectOf } from "../../core/workspace/project.js";

export interface Trust {
  /** The brain that the agent writes to from here. */
  brain: string;
  trusted: boolean;
}

/** A project with no brain gets its own, since trust in `default` would hold everywhere. */
async function brainOf(session: Session): Promise<Destination> {
  const project = session.brain === undefined ? await projectOf(session) : undefined;
  if (project && !project.brains) return brainForRepository(session, project.root);
  return destinationOf(session);
}

export async function trustOf(session: Session, agent: string): Promise<Trust> {
  const { brain } = await brainOf(session);
  return { brain: brain.name, trusted: brain.trusted.includes(agent) };
}

export async function grantTrust(session: Session, agent: string): Promise<Trust> {
  const brain = await session.store.write(async ({ save }) => {
    const { brain, setUp } = await brainOf(session);
    await save(setUp);
    const trusting = ({ trusted }: BrainSettings) => ({
      trusted: [...new Set([...trusted, agent])],
    });
    await save(await brainFileChange(session.workspace, brain.name, trusting));
    return brain.name;
  });
  return { brain, trusted: true };
}
