import { createHash } from "node:crypto";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import type { Change } from "../../storage/engine.js";
import { brainFolder, USER_BRAINS } from "../../storage/layout.js";
import { type Actor, OWNER } from "./actor.js";
import { holderOf } from "./brain-owner.js";
import type { Session } from "./session.js";

// An end user of an application is a member whom nobody invited. Their one brain is a personal
// brain, so all that hides such a brain from others hides theirs.

export interface EndUser {
  id: string;
  brain: string;
  /** Whether the caller holds the workspace itself, and so may name files on this machine. */
  isLocal: boolean;
}

/** Holds the id exactly, which no file system could do in a folder's name. */
export const userFile = (brain: string) => `${brainFolder(brain)}/user.json`;

export function userBrain(id: string): string {
  if (typeof id !== "string" || id === "" || id.length > limits.userIdLength) {
    throw new AcervoError(
      "invalid_input",
      `A user's id must be text of 1 to ${limits.userIdLength.toLocaleString("en")} characters.`,
      "Give the id by which your application knows them.",
    );
  }
  // As UTF-8, two ids with different lone surrogates would be one.
  return USER_BRAINS.from + createHash("sha256").update(id, "utf16le").digest("hex").slice(0, 32);
}

/** The same caller, confined to one end user. */
export function actorFor(id: string, { agent, token, signedIn, limits: own }: Actor): Actor {
  const brain = userBrain(id);
  return {
    person: { role: "member", name: "user", handle: holderOf(brain) ?? "" },
    agent,
    token,
    signedIn: true,
    endUser: { id, brain, isLocal: !signedIn },
    limits: { ...OWNER.limits, readOnly: own.readOnly, noRemotes: true },
  };
}

export function asUser(session: Session, id: string): Session {
  const { actor } = session;
  if (!session.isOwner || actor.limits.brains) {
    const message = "Only the owner can act for an application's users.";
    throw new AcervoError("not_permitted", message, "Start from the workspace as you opened it.");
  }
  return session.with({ actor: actorFor(id, actor), brain: undefined, folder: undefined });
}

export function guardUser({ brain }: EndUser, changes: Change[]): void {
  const isOwn = (path: string) => `${path}/`.startsWith(`${brainFolder(brain)}/`);
  if (changes.every((one) => isOwn(one.path) && (one.kind !== "move" || isOwn(one.to)))) return;
  throw new AcervoError(
    "not_permitted",
    "A call for a user changes only that user's memory. What is shared is read-only.",
    "Name no brain.",
  );
}

export async function hasEndUsers({ workspace }: Session): Promise<boolean> {
  const any = workspace.db
    .selectFrom("brains")
    .select("name")
    .where("name", ">=", USER_BRAINS.from)
    .where("name", "<", USER_BRAINS.before);
  return (await any.limit(1).executeTakeFirst()) !== undefined;
}
