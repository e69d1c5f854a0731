import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { realPath } from "../../core/workspace/paths.js";
import { toAcervoError } from "../../errors.js";
import { ClientFile } from "./client-file.js";
import {
  type Client,
  type ClientFiles,
  type ClientName,
  type ConnectionScope,
  clientNames,
  clients,
  connectionScopes,
} from "./clients.js";
import { valueAt } from "./config-format.js";
import { hookCommand, ownHooks } from "./hook-entries.js";
import { argvOf, type Identity, launchOf, namesAcervo, optionIn, SERVER_NAME } from "./launch.js";
import { filesOf, isOwnSkill, projectFolder, skillPath, skillText } from "./places.js";

export interface Connection {
  client: ClientName;
  label: string;
  scope: ConnectionScope;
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

type State = Omit<Connection, "client" | "label" | "scope" | "path">;

const same = (a: string[], b: string[]) => a.join("\0") === b.join("\0");

function hooksProblem({ hooks: style }: Client, files: ClientFiles, identity: Identity) {
  if (!style || !files.hooks) return undefined;
  const wanted = argvOf(hookCommand(style, launchOf(["hook"], identity)));
  const hooks = ownHooks(new ClientFile(files.hooks));
  const faulty = Object.keys(style.events).filter(
    (event) => !hooks.some((hook) => hook.event === event && same(argvOf(hook.handler), wanted)),
  );
  if (faulty.length === 0) return undefined;
  return `Hooks that are missing or differ from the server: ${faulty.join(", ")}.`;
}

function skillProblem({ label }: Client, files: ClientFiles, identity: Identity) {
  if (!files.skills) return undefined;
  const { text } = new ClientFile(skillPath(files.skills));
  if (!isOwnSkill(text) || text === skillText(text, label, launchOf([], identity)))
    return undefined;
  return "The skill is missing or out of date.";
}

function stateOf(client: Client, files: ClientFiles, workspace: string): State {
  const entry = valueAt(new ClientFile(files.server).read(), [client.servers, SERVER_NAME]);
  const command = argvOf(entry);
  if (!namesAcervo(command, "mcp")) return { state: "disconnected" };
  const [agent, dir, brain] = ["--as", "--dir", "--brain"].map((name) => optionIn(command, name));
  const found = { agent, brain, command };
  if (dir !== undefined && realPath(dir) !== realPath(workspace)) {
    return { ...found, state: "elsewhere", problem: `It serves the workspace ${dir}.` };
  }
  const identity = { agent: agent ?? "", dir: dir ?? workspace, brain };
  const problem = same(command, launchOf(["mcp"], identity))
    ? (hooksProblem(client, files, identity) ?? skillProblem(client, files, identity))
    : "Its command is not the one that this installation of Acervo writes.";
  return problem ? { ...found, state: "outdated", problem } : { ...found, state: "connected" };
}

export async function connectionsOf(session: Session): Promise<Connection[]> {
  const project = await projectFolder(session);
  return clientNames.flatMap((name) =>
    connectionScopes.flatMap((scope): Connection[] => {
      const client = clients[name];
      const files = filesOf(client, scope, project);
      if (!files) return [];
      const place = { client: name, label: client.label, scope, path: files.server };
      try {
        return [{ ...place, ...stateOf(client, files, session.workspace.dir) }];
      } catch (error) {
        return [{ ...place, state: "unreadable", problem: toAcervoError(error).message }];
      }
    }),
  );
}

export const listConnections = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "manage", to: "list connected clients" },
  async run(session) {
    const items = await connectionsOf(session);
    return { items, total: items.length };
  },
});
