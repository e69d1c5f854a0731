import { existsSync } from "node:fs";
import { join } from "node:path";
import { REMOTES_ROOT } from "../../storage/layout.js";
import type { Session } from "./session.js";

/** A remote is reached with the owner's token, which no member, limited token or other device gets. */
export function mayUseRemotes(session: Session): boolean {
  const { brains, readOnly, confinedTo, noRemotes } = session.actor.limits;
  return session.isOwner && !brains && !readOnly && !confinedTo && !noRemotes;
}

export const hasRemotes = (session: Session) =>
  mayUseRemotes(session) && existsSync(join(session.workspace.dir, REMOTES_ROOT));
