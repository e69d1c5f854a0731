import type { Session } from "../workspace/session.js";

export function searchApi(_session: Session) {
  return {};
}
