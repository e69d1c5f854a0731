import type { Session } from "../../core/access/session.js";
import type { Row } from "../row.js";

/** A call before it is routed to this device or a server. */
export interface Call {
  session: Session;
  /** Such as "memories.add". */
  name: string;
  row: Row;
  input: Record<string, unknown>;
  /** Makes it on this device. */
  local(): Promise<unknown>;
}
