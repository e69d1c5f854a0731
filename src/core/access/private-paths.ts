import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { CHATS_ROOT } from "../../storage/layout.js";
import { withHome } from "../../text/home-path.js";
import { isWithin, realPath } from "../workspace/paths.js";
import { namesAnothersFile } from "./brain-owner.js";
import { hasEndUsers } from "./end-user.js";
import { indexedBrains, isAnothers } from "./reach.js";
import type { Session } from "./session.js";

/** Whether a path on the server's disk would be a way around the privacy of brains and chats. */
export async function isKeptPrivate(session: Session, path: string): Promise<boolean> {
  const { dir } = session.workspace;
  const kept = ["brains", CHATS_ROOT, ".index", ".journal"];
  if (!kept.some((name) => isWithin(join(realPath(dir), name), realPath(path)))) return false;
  // Going by the path alone, the refusal does not tell whether such a brain exists.
  const namesAnother = namesAnothersFile(realPath(path), session.handle);
  if (!session.mayUseDevice || namesAnother) return true;
  const brains = await indexedBrains(session);
  return brains.some((brain) => isAnothers(session, brain)) || hasEndUsers(session);
}

/**
 * The workspace's folder holds the owner's token and everyone's personal brains, so an admin names
 * no path in it. With `whole`, all below the path would be read, and it must not hold that folder.
 */
export function keepOutOfWorkspace(session: Session, given: string, whole: boolean): void {
  if (session.isOwner || given.includes("\0")) return;
  const dir = realPath(session.workspace.dir);
  const paths = [given, withHome(given)].map(realPath);
  if (!paths.some((path) => isWithin(dir, path) || (whole && isWithin(path, dir)))) return;
  const message = "Only the owner can point the server at the workspace's own folder.";
  throw new AcervoError("not_permitted", message, "Name a folder outside it.");
}
