import { existsSync } from "node:fs";
import { join } from "node:path";
import { REMOTES_ROOT } from "../../storage/layout.js";
import type { Session } from "./session.js";

/** A remote's token is its holder's own: no member, limited token or other device may borrow it. */
export const mayUseRemotes = (session: Session) =>
  (session.member?.role ?? "owner") === "owner" &&
  !session.grant?.brains &&
  !session.grant?.readOnly &&
  !session.confinedTo &&
  !session.visiting;

export const hasRemotes = (session: Session) =>
  mayUseRemotes(session) && existsSync(join(session.workspace.dir, REMOTES_ROOT));
