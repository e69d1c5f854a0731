import type { Session } from "../workspace/session.js";

export function sourcesApi(_session: Session) {
  return {};
}
