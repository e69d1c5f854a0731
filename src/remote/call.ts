import type { Session } from "../workspace/session.js";

/** An SDK call that has not yet been given a place. */
export interface Call {
  session: Session;
  /** Such as "memories.add". */
  name: string;
  args: unknown[];
  /** Makes it on this device. */
  local(): Promise<unknown>;
}
