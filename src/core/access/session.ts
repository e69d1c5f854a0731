import type { Workspace } from "../workspace/workspace.js";
import { handleOf, OWNER_HANDLE } from "./brain-owner.js";

export type Role = "owner" | "admin" | "member";

export interface Member {
  name: string;
  role: Role;
}

/** What a token narrows its holder to. */
export interface Grant {
  brains?: string[] | undefined;
  readOnly?: boolean | undefined;
}

/** Who is calling, and from where. Every operation takes one. */
export interface Session {
  workspace: Workspace;
  /** The agent's name. Without one, the caller is the person. */
  agent?: string | undefined;
  /** Who signed in, or whose agent this is. Without one, it is the owner on their own machine. */
  member?: Member | undefined;
  grant?: Grant | undefined;
  /** The id of the token behind the call. What is made with it ends with it. */
  token?: string | undefined;
  /** Set for an upload or a download, whose path the server chose. */
  transfer?: boolean | undefined;
  /** The brain that the caller named. */
  brain?: string | undefined;
  /** The brain that the workspace was opened on. An agent stays in it, and so does its own store. */
  openedOn?: string | undefined;
  /** The folder that the caller works in, which decides the project. */
  folder?: string | undefined;
  /** The IANA zone whose days the caller means. Without one, it is this machine's. */
  timeZone?: string | undefined;
  /** Keeps an agent to these brains, with no chat history, own store or unindexed file. */
  confinedTo?: string[] | undefined;
  /** The call came from another device, and so goes on to no further server. */
  visiting?: true;
  /** Someone waits at a prompt, so fewer files are checked and a slow remote is given up on sooner. */
  quick?: true;
}

/** A member's agent is `agent:NAME@HANDLE`, since other people's agents have the same names. */
export function agentAuthor(agent: string, member?: Member): string {
  const handle = handleOf({ member });
  return handle === OWNER_HANDLE ? `agent:${agent}` : `agent:${agent}@${handle}`;
}

/** The caller, as written in `author` and in decisions. */
export async function authorOf(session: Session): Promise<string> {
  if (session.agent !== undefined) return agentAuthor(session.agent, session.member);
  return `person:${(await memberOf(session)).name}`;
}

/** The person behind the call. The owner's name is the `person` setting. */
export async function memberOf(session: Session): Promise<Member> {
  return session.member ?? { name: (await session.workspace.settings()).person, role: "owner" };
}

/** Whether the person behind the call is the owner or an admin. */
export const manages = (session: Session) => session.member?.role !== "member";

/** Whether the call comes to a team server from anyone but its owner, or from an agent's token. */
export function isVisitor({ member, grant, agent }: Session): boolean {
  if (member && member.role !== "owner") return true;
  return grant !== undefined && (agent !== undefined || grant.brains !== undefined);
}
