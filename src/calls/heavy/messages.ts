import type { Session } from "../../core/access/session.js";
import type { Failure } from "../../errors.js";
import type { Progress } from "../../progress.js";

export interface HeavyRequest {
  id: number;
  /** As the server was given it, since a workspace that was only found is trusted less. */
  dir: string | undefined;
  name: string;
  input: unknown;
  caller: Pick<Session, "actor" | "brain" | "folder" | "timeZone" | "purpose" | "client">;
}

/** One with no id is about the workspace, and no call. */
export type HeavyReply = { id?: number } & (
  | { result: unknown }
  | { failure: Failure }
  | { progress: Progress }
  | { warning: string }
);
