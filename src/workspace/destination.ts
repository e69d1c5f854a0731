import { basename } from "node:path";
import { AcervoError } from "../errors.js";
import type { Change } from "../storage/engine.js";
import { BRAIN_FILE, brainFolder } from "../storage/layout.js";
import { slugify } from "../text/file-names.js";
import { defaultBrainSettings, editBrainFile, type KnowledgeFields } from "./brain-file.js";
import { changeLinks, projectOf } from "./project.js";
import { allBrains, DEFAULT_BRAIN, type KnownBrain, named, requireBrain } from "./reach.js";
import type { Session } from "./session.js";

export interface Destination {
  brain: KnownBrain;
  /** What must be saved together with the write, for the brain to exist. */
  setUp: Change[];
}

export function newBrainFile(
  { name, description, recall }: KnownBrain,
  more?: KnowledgeFields,
): Change {
  const content = editBrainFile("", { description, recall, ...more });
  return { kind: "write", path: `${brainFolder(name)}/${BRAIN_FILE}`, content };
}

/** The brain that a write goes to. Call it inside the write, so that two agents make only one. */
export async function destinationOf(session: Session): Promise<Destination> {
  const project = session.brain === undefined ? await projectOf(session) : undefined;
  if (project?.isRepository && !project.brains && session.agent !== undefined) {
    return brainForRepository(session, project.root);
  }
  if (project?.brains?.length === 0) {
    throw new AcervoError(
      "configuration",
      `${project.root} is linked to no brain.`,
      "Link one with `acervo brains link NAME`.",
    );
  }
  const brain = await requireBrain(session, session.brain ?? project?.brains?.[0] ?? DEFAULT_BRAIN);
  const { documents } = session.workspace.engine;
  const isNew =
    brain.name === DEFAULT_BRAIN &&
    !(await documents.stamp(`${brainFolder(brain.name)}/${BRAIN_FILE}`));
  return { brain, setUp: isNew ? [newBrainFile(brain)] : [] };
}

export async function brainForRepository(session: Session, root: string): Promise<Destination> {
  const brains = await allBrains(session.workspace.db);
  const base = slugify(basename(root).replace(/\.git$/, ""));
  let name = base;
  for (let count = 2; named(brains, name); count++) name = `${base}-${count}`;
  const brain = {
    ...defaultBrainSettings,
    name,
    description: `Work in the repository ${basename(root)}.`,
  };
  const links = await changeLinks(session.workspace, new Map([[root, [name, DEFAULT_BRAIN]]]));
  return { brain, setUp: [newBrainFile(brain), ...links] };
}
