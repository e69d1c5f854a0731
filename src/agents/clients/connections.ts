import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { realPath } from "../../core/workspace/paths.js";
import { toAcervoError } from "../../errors.js";
import { projectBinding, userBinding } from "./bindings.js";
import { bindingIn, ClientSetup } from "./client-setup.js";
import {
  type ClientName,
  type ConnectionScope,
  clientNames,
  clients,
  connectionScopes,
} from "./clients.js";
import { alreadyThere, isInstalled } from "./discovery.js";
import { launcherIn, scriptLine } from "./launcher.js";
import { projectFolder } from "./places.js";
import { entryInProject } from "./project-files.js";

export interface Connection {
  client: ClientName;
  label: string;
  scope: ConnectionScope;
  /** Whether the client was found on this machine. */
  installed: boolean;
  /** `outdated` is mended by connecting again. `elsewhere` serves another workspace. */
  state: "connected" | "disconnected" | "outdated" | "elsewhere" | "unreadable";
  /** The file that registers the server. */
  path: string;
  agent?: string | undefined;
  brain?: string | undefined;
  /** The server's command and arguments, as that file gives them. */
  command?: string[];
  problem?: string;
}

/** The variables without which a server cannot use this workspace. */
export async function neededVariables({ workspace }: Session): Promise<string[]> {
  const { embeddings } = await workspace.settings();
  const key = embeddings && "apiKeyEnv" in embeddings ? embeddings.apiKeyEnv : undefined;
  // People paste the key itself where its variable's name belongs.
  const names = [workspace.engine.database && "ACERVO_DATABASE_URL", key];
  return names.flatMap((name) => (name && /^[A-Z_][A-Z\d_]*$/.test(name) ? name : []));
}

/** A client's files, its binding for the project or else for the user, and its other bindings. */
export function placeIn({ workspace }: Session, client: ClientName, project: string | undefined) {
  const setup = new ClientSetup(client, project);
  const all = setup.bindings(workspace);
  const own = project ? projectBinding(all, project, true) : userBinding(all);
  const inProject = project ? entryInProject(client, project) : undefined;
  const bound = own ?? (inProject && bindingIn(inProject.command, client, workspace));
  return { setup, bound, inProject, all, others: all.filter((one) => one !== own) };
}

async function stateOf(session: Session, client: ClientName, project: string | undefined) {
  const { setup, bound, inProject, all } = placeIn(session, client, project);
  if (!bound) return { state: "disconnected" } as const;
  const { dir, engine } = session.workspace;
  const found = { agent: bound.agent, brain: bound.brain, command: setup.command, ...inProject };
  if (realPath(bound.dir) !== realPath(dir)) {
    const problem = `It serves the workspace ${bound.dir}.`;
    return { ...found, state: "elsewhere", problem } as const;
  }
  const startsThis =
    !launcherIn(setup.folder) || setup.launcher?.split("\n").includes(scriptLine());
  setup.write(all, await neededVariables(session));
  const stale = setup.changes.filter(
    ({ part, change }) => part !== "connection" && change !== "unchanged",
  );
  const problem = [
    inProject &&
      `${inProject.path} holds this machine's paths, and no subfolder or worktree reads it.`,
    bound.database !== engine.database &&
      `It was connected to ${bound.database ?? "the folder"}, and this workspace is in ${engine.database ?? "the folder"}.`,
    setup.isForeign && "Another server has taken its name.",
    stale.length > 0 && `Missing or out of date: ${stale.map(({ part }) => part).join(", ")}.`,
    !startsThis && "Its command does not start this installation of Acervo.",
  ].find((one) => typeof one === "string");
  return {
    ...found,
    state: problem ? "outdated" : "connected",
    ...(problem && { problem }),
  } as const;
}

export async function connectionsOf(session: Session): Promise<Connection[]> {
  const project = await projectFolder(session);
  const connections: Connection[] = [];
  for (const client of clientNames) {
    const { label, files, projectless } = clients[client];
    for (const scope of connectionScopes) {
      if (scope === "project" && (projectless || !project)) continue;
      const state = await stateOf(session, client, scope === "user" ? undefined : project).catch(
        (error: unknown) => ({
          state: "unreadable" as const,
          problem: toAcervoError(error).message,
        }),
      );
      connections.push({
        client,
        label,
        scope,
        installed: isInstalled(client),
        path: files().server,
        ...state,
      });
    }
  }
  return connections;
}

export const listConnections = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "manage", to: "list connected clients" },
  async run(session) {
    const items = await connectionsOf(session);
    return { items, total: items.length, importable: await alreadyThere(session) };
  },
});
