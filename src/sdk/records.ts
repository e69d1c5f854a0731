import type { Session } from "../workspace/session.js";

export function recordsApi(_session: Session) {
  return {};
}
