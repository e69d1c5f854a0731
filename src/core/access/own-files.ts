import { AcervoError } from "../../errors.js";
import { withHome } from "../../text/home-path.js";
import { isWithin, realPath } from "../workspace/project.js";
import { isOwner } from "./rights.js";
import type { Session } from "./session.js";

/**
 * The workspace's folder holds the owner's token and everyone's personal brains, so an admin names
 * no path in it. With `whole`, all below the path would be read, and it must not hold that folder.
 */
export function keepOutOfWorkspace(session: Session, given: string, whole: boolean): void {
  if (isOwner(session) || given.includes("\0")) return;
  const dir = realPath(session.workspace.dir);
  const paths = [given, withHome(given)].map(realPath);
  if (!paths.some((path) => isWithin(dir, path) || (whole && isWithin(path, dir)))) return;
  const message = "Only the owner can point the server at the workspace's own folder.";
  throw new AcervoError("not_permitted", message, "Name a folder outside it.");
}
