import { homedir } from "node:os";
import type { Session } from "../../core/access/session.js";
import { projectOf, realPath } from "../../core/workspace/project.js";
import type { Client, ClientFiles, ConnectionScope } from "./clients.js";

/** The home folder is no project: its `.claude` and `.gemini` are the user's own settings. */
export async function projectFolder(session: Session): Promise<string | undefined> {
  const folder = (await projectOf(session))?.checkout;
  return folder === realPath(homedir()) ? undefined : folder;
}

export function filesOf(
  client: Client,
  scope: ConnectionScope,
  project: string | undefined,
): ClientFiles | undefined {
  if (scope === "user") return client.user();
  return project === undefined ? undefined : client.project?.(project);
}
