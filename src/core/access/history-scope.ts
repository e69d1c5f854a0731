import { createHash } from "node:crypto";
import { isAbsolute } from "node:path";
import { AGENTS_ROOT, HISTORY_ROOT, pathsBelow } from "../../storage/layout.js";
import { digest } from "../../text/digest.js";
import { unscopedItems } from "../items/lookup.js";
import { mainCheckout } from "../workspace/git.js";
import { linksFor, type Project, projectNamed, projectOf } from "../workspace/project.js";
import { homeBrain, indexedBrains, named } from "./reach.js";
import type { Session } from "./session.js";

// Each project's chats are in a partition: a folder below history/, which is indexed as a brain is but
// under a name that no brain can have. So no query of brains finds them.

const PREFIX = "history:";

/** For chats that had no folder, such as ChatGPT's. */
export const GENERAL_PARTITION = `${PREFIX}general`;

/** For chats with the assistant. They may quote any brain, so no agent reads them. */
export const ASSISTANT_PARTITION = `${PREFIX}assistant`;

export const partitionNamed = (folder: string) => PREFIX + folder;

export const isHistory = (name: string) => name.startsWith(PREFIX);

export const partitionFolder = (partition: string) =>
  `${HISTORY_ROOT}/${partition.slice(PREFIX.length)}`;

/** An empty file that keeps a forgotten chat out, since its application still has the transcript. */
export const forgottenMark = (ref: string) => `${HISTORY_ROOT}/forgotten/${digest(ref)}`;

/** The hash is the one by which Gemini CLI knows a project. */
export const partitionOfHash = (hash: string) =>
  PREFIX +
  hash
    .toLowerCase()
    .replace(/[^\da-f]/g, "")
    .slice(0, 16)
    .padEnd(16, "0");

export const partitionOf = (root: string) =>
  partitionOfHash(createHash("sha256").update(root).digest("hex"));

/** A worktree's chats may be under its own path. A main checkout's path may be an earlier project's. */
export const partitionsOf = ({ names, checkout }: Project) =>
  [...names, ...(mainCheckout(checkout) === checkout ? [] : [checkout])].map(partitionOf);

async function allPartitions({ workspace }: Session): Promise<string[]> {
  const { from, before } = pathsBelow(HISTORY_ROOT);
  const partitions: string[] = [];
  for (const { db } of workspace.parts) {
    const rows = await unscopedItems(db)
      .select("brain")
      .distinct()
      .where("path", ">", from)
      .where("path", "<", before)
      .execute();
    partitions.push(...rows.map((row) => row.brain));
  }
  return partitions;
}

/** Those of projects whose brain is set to `never`, by a link of their own or of a folder around them. */
async function closedPartitions(session: Session): Promise<string[]> {
  const brains = await indexedBrains(session);
  const links = await linksFor(session);
  const isClosed = ([first = ""]: string[] = []) => named(brains, first)?.recall === "never";
  const folders = [...links].filter(([, names]) => isClosed(names)).map(([folder]) => folder);
  if (folders.length === 0) return [];
  const projects = (await storedRoots(session)).map((root) => projectNamed(root, links));
  const names = projects.flatMap((project) => (isClosed(project.brains) ? project.names : []));
  return [...folders.flatMap((folder) => links.repositories.namesOf(folder)), ...names].map(
    partitionOf,
  );
}

/** The projects that something on this device was stored for: a chat, a lesson or an agent's memory. */
export async function storedRoots({ workspace }: Session): Promise<string[]> {
  const roots: string[] = [];
  for (const { from, before } of [HISTORY_ROOT, AGENTS_ROOT].map(pathsBelow)) {
    const rows = await unscopedItems(workspace.device.db)
      .select("project")
      .distinct()
      .where("path", ">", from)
      .where("path", "<", before)
      .execute();
    roots.push(...rows.flatMap(({ project }) => (project && isAbsolute(project) ? project : [])));
  }
  return [...new Set(roots)];
}

/** As with brains, an agent in a project is kept to it, and none reads what is set to `never`. */
export async function historyInReach(session: Session): Promise<string[]> {
  if (session.actor.limits.confinedTo || !session.mayUseDevice) return [];
  if (session.agent === undefined) return session.cached(allPartitions);
  const project = await projectOf(session);
  const own = project ? partitionsOf(project) : [];
  if (session.actor.limits.openedOn !== undefined) {
    // Chats are kept by project, and belong to the brain that their project writes to.
    const home = await homeBrain(session);
    return home?.recall !== "never" && home && named([home], project?.brains?.[0] ?? "") ? own : [];
  }
  const partitions =
    project?.isRepository || project?.brains
      ? [GENERAL_PARTITION, ...own]
      : await session.cached(allPartitions);
  const closed = await closedPartitions(session);
  return [...new Set(partitions)].filter(
    (partition) => partition !== ASSISTANT_PARTITION && !closed.includes(partition),
  );
}
