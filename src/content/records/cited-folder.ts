import { existsSync } from "node:fs";
import type { Session } from "../../core/access/session.js";
import { projectAt, projectOf, readLinks } from "../../core/workspace/project.js";
import { recognisedRoot } from "./recognised-path.js";

/** Where the brain's project is now, if only one that is on this disk writes to the brain. */
async function linkedRoot({ workspace }: Session, brain: string): Promise<string | undefined> {
  const links = await readLinks(workspace);
  const here = [...links].filter(([folder, [first]]) => first === brain && existsSync(folder));
  const roots = new Set(here.map(([folder]) => projectAt(folder, links).root));
  return roots.size === 1 ? [...roots][0] : undefined;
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
  const now = existsSync(was) ? was : ((await linkedRoot(session, brain)) ?? was);
  // In a worktree of the cited repository, the caller's own copy of the file is the one to check.
  return now === project?.root ? project.checkout : now;
}
