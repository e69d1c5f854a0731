import { AcervoError } from "../../errors.js";
import { manages, type Session } from "./session.js";

interface Needs {
  /** Closed to a read-only token. */
  writes?: true;
  /** Closed to a token that is limited to certain brains. */
  everyBrain?: true;
  /** Closed to plain members and their agents. */
  manager?: true;
  /** Closed to an agent's token. */
  person?: true;
}

const MANAGE: Needs = { writes: true, everyBrain: true, manager: true, person: true };

/** What each kind of operation asks of a caller who signed in. */
const needs = {
  read: () => ({}),
  write: () => ({ writes: true }),
  /** The caller's own tokens. A limited token could otherwise make a wider one. */
  account: () => ({ writes: true, everyBrain: true, person: true }),
  /** Agents' stores belong to the machine, and a member could give an agent any name. */
  readStores: ({ agent }) => ({ manager: true, ...(!agent && { everyBrain: true }) }),
  writeStores: ({ agent }) => ({
    manager: true,
    writes: true,
    ...(!agent && { everyBrain: true }),
  }),
  /** Reports on the whole workspace. */
  oversee: () => ({ everyBrain: true, manager: true, person: true }),
  manage: () => MANAGE,
  /** These name a path on this machine, unless the server chose it for a transfer. */
  import: ({ transfer }) => (transfer ? { writes: true } : MANAGE),
  export: ({ transfer }) => (transfer ? {} : MANAGE),
} satisfies Record<string, (session: Session) => Needs>;

export type Access = keyof typeof needs;

function refusal(session: Session, access: Access): [cause: string, hint: string] | undefined {
  const { member, grant, agent } = session;
  const needed: Needs = needs[access](session);
  if (needed.manager && !manages(session)) {
    return ["Only the owner and admins can do this.", "Ask one: `acervo members list` names them."];
  }
  if (needed.person && member && agent !== undefined) {
    return [`The agent "${agent}" cannot do this.`, "Ask a person to do it."];
  }
  if (needed.writes && grant?.readOnly) {
    return ["This token can only read.", "Use a token that was made without --read-only."];
  }
  if (needed.everyBrain && grant?.brains) {
    return ["This token is limited to certain brains.", "Use a token that has no such limit."];
  }
  return undefined;
}

export const mayAccess = (session: Session, access: Access) => !refusal(session, access);

export function requireAccess(session: Session, access: Access): void {
  const refused = refusal(session, access);
  if (refused) throw new AcervoError("not_permitted", ...refused);
}

export const isOwner = ({ member }: Session) => member === undefined || member.role === "owner";
