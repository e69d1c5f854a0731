import { AcervoError } from "../../errors.js";
import type { Hint } from "../../next-step.js";
import type { Session } from "./session.js";

interface Needs {
  /** Closed to a read-only token. */
  writes?: true;
  /** Closed to a token that is limited to certain brains. */
  everyBrain?: true;
  /** Closed to plain members and their agents. */
  manager?: true;
  /** Closed to admins too. */
  owner?: true;
  /** Closed to an agent's token. */
  person?: true;
  /** Closed to those who may not use what stays on this device. */
  device?: true;
}

const MANAGE: Needs = { writes: true, everyBrain: true, manager: true, person: true };

/** What each right asks of an actor. */
const needs = {
  read: () => ({}),
  write: () => ({ writes: true }),
  /** A write that no brain holds, such as the fork of a shared chat. */
  writeOutsideBrains: () => ({ writes: true, everyBrain: true }),
  /** The caller's own tokens. A limited token could otherwise make a wider one. */
  account: () => ({ writes: true, everyBrain: true, person: true }),
  /** Agents' stores and the chat history. A member could give an agent any name, and so any store. */
  readStores: () => ({ device: true }),
  writeStores: () => ({ device: true, writes: true }),
  /** Reports on the whole workspace. */
  oversee: () => ({ everyBrain: true, manager: true, person: true }),
  manage: () => MANAGE,
  /** For an end user, these two work in that user's brain. */
  sync: ({ actor }) => (actor.endUser ? {} : MANAGE),
  remember: ({ actor }) => ({ writes: true, ...(!actor.endUser && { device: true }) }),
  readUsers: () => ({ owner: true, everyBrain: true, person: true }),
  deleteUsers: () => ({ ...MANAGE, owner: true }),
  /** These name a path on this machine, unless the server chose it for a transfer. */
  import: ({ purpose, actor }) =>
    purpose === "transfer" || actor.endUser?.isLocal ? { writes: true } : MANAGE,
  export: ({ purpose }) => (purpose === "transfer" ? {} : MANAGE),
} satisfies Record<string, (session: Session) => Needs>;

type CallRight = keyof typeof needs;

/** The right that a call needs. `to` ends the refusal that an agent gets: "Only a person can…". */
export type Access = { agentsToo: CallRight } | { onlyPeople: CallRight; to: string };

export const rightFor = (access: Access) => ("to" in access ? access.onlyPeople : access.agentsToo);

function refusal(session: Session, right: CallRight): [cause: string, hint: Hint] | undefined {
  const { agent, signedIn, limits } = session.actor;
  const needed: Needs = needs[right](session);
  if (needed.owner && !session.isOwner) return ["Only the owner can do this.", "Ask them."];
  if (needed.manager && !session.manages) {
    return [
      "Only the owner and admins can do this.",
      { step: "find", subject: "members", advice: "Ask one of them." },
    ];
  }
  if (needed.person && signedIn && agent !== undefined) {
    return [`The agent "${agent}" cannot do this.`, "Ask a person to do it."];
  }
  if (needed.writes && limits.readOnly) {
    return ["This token can only read.", "Use a token that is not read-only."];
  }
  if (needed.everyBrain && limits.brains) {
    return ["This token is limited to certain brains.", "Use a token that has no such limit."];
  }
  return undefined;
}

export const mayManage = (session: Session) => !refusal(session, "manage");

export const notForUsers = (what: string) =>
  new AcervoError(
    "not_permitted",
    `${what} cannot be used for one user of an application.`,
    "Name no user for that.",
  );

export function requireDevice(session: Session): void {
  if (session.mayUseDevice) return;
  if (session.actor.endUser) throw notForUsers("The chat history and agents' stores");
  throw new AcervoError(
    "not_permitted",
    "Agents' own memories, lessons and runs, and chat history, live on your own device and not on a team server.",
    "Use Acervo on your own machine for them, with this server as a remote. Saving to a brain works here.",
  );
}

export function requireAccess(session: Session, access: Access): void {
  const right = rightFor(access);
  if ("device" in needs[right](session)) requireDevice(session);
  if ("to" in access) session.requirePerson(access.to);
  const refused = refusal(session, right);
  if (refused) throw new AcervoError("not_permitted", ...refused);
}
