import { join } from "node:path";
import { CHATS_ROOT } from "../../storage/layout.js";
import { isWithin, realPath } from "../workspace/project.js";
import { belongsToAnother, handleOf, holdersNamedIn } from "./brain-owner.js";
import { allBrains } from "./reach.js";
import { isVisitor, type Session } from "./session.js";

/** Whether a path on the server's disk would be a way around the privacy of brains and chats. */
export async function isKeptPrivate(session: Session, path: string): Promise<boolean> {
  const { dir, db } = session.workspace;
  const kept = ["brains", CHATS_ROOT, ".index", ".journal"];
  if (!kept.some((name) => isWithin(join(realPath(dir), name), realPath(path)))) return false;
  // Going by the path alone, the refusal does not tell whether such a brain exists.
  const isAnothers = holdersNamedIn(realPath(path)).some((handle) => handle !== handleOf(session));
  if (isVisitor(session) || isAnothers) return true;
  return (await allBrains(db)).some(({ name }) => belongsToAnother(session, name));
}
