import type { Session } from "../workspace/session.js";

export function workspaceApi(_session: Session) {
  return {};
}
