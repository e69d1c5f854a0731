import type * as z from "zod";
import type { Workspace } from "./workspace.js";

/** Who is calling, and from where. Every operation takes one. */
export interface Session {
  workspace: Workspace;
  /** The agent's name. Without one, the caller is the person. */
  agent?: string | undefined;
  /** The brain that the caller named. */
  brain?: string | undefined;
  /** The folder that the caller works in, which decides the project. */
  folder?: string | undefined;
  /** Stops each operation before it runs, to describe it. */
  intercept?: (schema: z.ZodType, input: unknown) => never;
  /** Keeps an agent to these brains, with no chat history, own store or unindexed file. */
  confinedTo?: string[] | undefined;
}

export const agentAuthor = (agent: string) => `agent:${agent}`;

/** The caller, as written in `author` and in decisions. */
export async function authorOf(session: Session): Promise<string> {
  if (session.agent !== undefined) return agentAuthor(session.agent);
  return `person:${(await session.workspace.settings()).person}`;
}
