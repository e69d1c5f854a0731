import { existsSync } from "node:fs";
import type { Session } from "../../core/access/session.js";
import {
  folderOfRoot,
  linkedFolder,
  linksFor,
  type ProjectLinks,
  projectAt,
  projectOf,
} from "../../core/workspace/project.js";
import { recognisedRoot } from "./recognised-path.js";

/** The brain's project, if only one that is on this disk writes to the brain. */
function linkedProject(links: ProjectLinks, brain: string) {
  const [first, ...others] = [...links]
    .filter(([, [own]]) => own === brain)
    .map(([key]) => linkedFolder(key, links))
    .filter(existsSync)
    .map((folder) => projectAt(folder, links));
  return others.every(({ root }) => root === first?.root) ? first : undefined;
}

/** The folder that a cited path starts from. Its `root` may have moved, or be another machine's. */
export async function citedFolder(
  session: Session,
  root: string | undefined,
  brain: string,
): Promise<string> {
  const project = await projectOf(session);
  if (!root) return project?.checkout ?? process.cwd();
  const was = await recognisedRoot(session, root);
  // In a worktree or a clone of the cited repository, the caller's own copy is the one to check.
  if (project?.names.includes(was)) return project.checkout;
  const links = await linksFor(session);
  const named = folderOfRoot(was, links);
  if (existsSync(named)) return named;
  const linked = linkedProject(links, brain);
  return (linked && linked.root === project?.root ? project : linked)?.checkout ?? named;
}
