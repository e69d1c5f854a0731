import { basename } from "node:path";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import { slugify } from "../../text/file-names.js";
import { requireRoomFor } from "../access/brain-creation.js";
import { personalName } from "../access/brain-owner.js";
import { type EndUser, userFile } from "../access/end-user.js";
import {
  DEFAULT_BRAIN,
  indexedBrains,
  type KnownBrain,
  named,
  requireBrain,
  visibleBrains,
} from "../access/reach.js";
import type { Session } from "../access/session.js";
import {
  type BrainRights,
  type BrainSettings,
  defaultBrainSettings,
  editBrainFile,
  type KnowledgeFields,
  readBrainFile,
} from "./brain-file.js";
import { realPath } from "./paths.js";
import { changeLinks, type Project, projectOf } from "./project.js";
import type { Workspace } from "./workspace.js";

export interface Destination {
  brain: KnownBrain;
  /** What must be saved together with the write, for the brain to exist. */
  setUp: Change[];
}

export function newBrainFile(
  { name, description, recall }: KnownBrain,
  more?: KnowledgeFields & Partial<BrainRights>,
): Change {
  const content = editBrainFile("", { description, recall, ...more });
  return { kind: "write", path: `${brainFolder(name)}/${BRAIN_FILE}`, content };
}

export type BrainChange = (
  now: BrainSettings & BrainRights,
) => Partial<BrainSettings & BrainRights> & KnowledgeFields;

export async function brainFileChange(workspace: Workspace, brain: string, change: BrainChange) {
  const path = `${brainFolder(brain)}/${BRAIN_FILE}`;
  const yaml = await workspace.readText(path);
  const { written, rights } = readBrainFile(yaml);
  return workspace.textChange(path, editBrainFile(yaml, change({ ...written, ...rights })));
}

/** A workspace brain may take the short name of a personal one, and must not get its writes. */
async function requireNoNamesake(session: Session, { name }: KnownBrain): Promise<void> {
  const own = named(await visibleBrains(session), personalName(session, name));
  if (!own) return;
  throw new AcervoError(
    "conflict",
    `"${name}" could mean the workspace's brain or your own, "${own.name}".`,
    {
      step: "command",
      subject: "brains rename",
      advice: "Name yours in full. To write in the workspace's, first rename yours.",
    },
  );
}

async function destinationOfUser(
  session: Session,
  { id, brain: own }: EndUser,
): Promise<Destination> {
  const brain = await requireBrain(session, session.brain ?? own);
  const path = userFile(own);
  if (await session.workspace.engine.documents.stamp(path)) return { brain, setUp: [] };
  const content = `${JSON.stringify({ id })}\n`;
  return { brain, setUp: [newBrainFile(brain), { kind: "write", path, content }] };
}

export const isProject = (project?: Project) =>
  !!project && (project.isRepository || !!project.brains);

/** Whether it is a repository with no link, for which the caller may make a brain. */
const needsBrain = (session: Session, project: Project) =>
  project.isRepository && !project.brains && session.manages && !session.actor.limits.brains;

/** The brain that a write goes to. Call it inside the write, so that two agents make only one. */
export async function destinationOf(session: Session): Promise<Destination> {
  if (session.actor.endUser) return destinationOfUser(session, session.actor.endUser);
  const project = session.brain === undefined ? await projectOf(session) : undefined;
  if (project && session.agent !== undefined && needsBrain(session, project)) {
    return brainForRepository(session, project.root);
  }
  if (project?.brains?.length === 0) {
    throw new AcervoError("configuration", `${project.root} is linked to no brain.`, {
      step: "link-brain",
    });
  }
  const unnamed = project?.brains?.[0] ?? session.actor.limits.brains?.[0] ?? DEFAULT_BRAIN;
  const brain = await requireBrain(session, session.brain ?? unnamed);
  await requireNoNamesake(session, brain);
  const { documents } = session.workspace.engine;
  const isNew =
    brain.name === DEFAULT_BRAIN &&
    !(await documents.stamp(`${brainFolder(brain.name)}/${BRAIN_FILE}`));
  return { brain, setUp: isNew ? [newBrainFile(brain)] : [] };
}

/**
 * Moves the caller into the project of `folder`, if it is in one, so that a repository's files go to
 * its own brain. In another they would reach other projects' agents.
 */
export async function inProjectOf(session: Session, folder: string): Promise<Session> {
  if (session.folder === undefined) return session;
  const there = session.with({ folder });
  return isProject(await projectOf(there)) ? there : session;
}

/** The brain for what is imported or indexed, which a repository gets even for a person. */
export async function importDestination(session: Session): Promise<Destination> {
  const project = session.brain === undefined ? await projectOf(session) : undefined;
  // A workspace under git is no project.
  const isOwn = project?.root === realPath(session.workspace.dir);
  return project && needsBrain(session, project) && !isOwn
    ? brainForRepository(session, project.root)
    : destinationOf(session);
}

export async function brainForRepository(session: Session, root: string): Promise<Destination> {
  const brains = await indexedBrains(session);
  const base = slugify(basename(root).replace(/\.git$/, ""));
  let name = base;
  for (let count = 2; named(brains, name); count++) name = `${base}-${count}`;
  await requireRoomFor(session, name, brains);
  const brain = {
    ...defaultBrainSettings,
    name,
    description: `Work in the repository ${basename(root)}.`,
  };
  const links = await changeLinks(session.workspace, new Map([[root, [name, DEFAULT_BRAIN]]]));
  return { brain, setUp: [newBrainFile(brain), ...links] };
}
