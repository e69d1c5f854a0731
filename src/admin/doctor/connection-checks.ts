import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { lastFired } from "../../agents/clients/bindings.js";
import {
  type Connection,
  connectionsOf,
  neededVariables,
  placeIn,
} from "../../agents/clients/connections.js";
import { commandOf } from "../../agents/clients/launcher.js";
import { obstacleIn } from "../../agents/clients/permissions.js";
import { projectFolder } from "../../agents/clients/places.js";
import { environmentIn, probeServer } from "../../agents/clients/probe-server.js";
import { requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { type Finding, failed, failedWith, ok, warning } from "./finding.js";

function whenFired(events: string[], fired: Map<string, Date>): string {
  const never = events.filter((event) => !fired.has(event));
  const times = [...fired].map(([event, at]) => `${event} ${at.toISOString().slice(0, 16)}Z`);
  if (times.length === 0) return events.length > 0 ? " No hook has fired yet." : "";
  return ` Hooks last fired: ${times.join(", ")}.${never.length > 0 ? ` Never: ${never.join(", ")}.` : ""}`;
}

/** Only the command that `connect` writes is ever run, since a cloned repository may name another. */
async function check(session: Session, connection: Connection): Promise<Finding> {
  const { client, scope, state, path, command = [], problem = "", brain, agent } = connection;
  const fix = {
    step: "connect",
    subject: `${client}${scope === "user" ? " --user" : ""}`,
  } as const;
  if (state === "unreadable") return warning(problem, "Mend that file.");
  const gone = command.slice(0, 2).find((word) => isAbsolute(word) && !existsSync(word));
  if (gone) return failed(`${path} starts ${gone}, which is gone.`, fix);
  if (state !== "connected") return warning(`${problem} It was not started.`, fix);
  if (brain !== undefined) await requireBrain(session, brain);
  const project = await projectFolder(session);
  const { setup, bound } = placeIn(session, client, scope === "user" ? undefined : project);
  const env = environmentIn(client, setup.entry);
  const lacking = (await neededVariables(session)).find((name) => !env[name]);
  if (lacking) {
    const advice = `Set it where the client starts, or in the server's entry in ${path}.`;
    return failed(`${connection.label} would start the server without ${lacking}.`, advice);
  }
  const cwd = (scope === "project" && session.folder) || homedir();
  const tools = await probeServer(commandOf(setup.folder, "mcp"), env, cwd);
  const { hooks, files } = setup.client;
  const events = Object.keys(hooks?.events ?? (files().plugin ? { SessionStart: 0 } : {}));
  const fired = bound ? whenFired(events, lastFired(setup.folder, bound)) : "";
  const detail = `The server starts as ${agent} and offers ${tools} tools.${fired}`;
  const obstacle = obstacleIn(client, setup.entry, project);
  return obstacle ? warning(`${obstacle[0]} ${detail}`, obstacle[1]) : ok(detail);
}

/** One check for each connection. The user's connections to other workspaces are theirs to check. */
export async function checkConnections(session: Session): Promise<(Finding & { name: string })[]> {
  const checks = [];
  for (const connection of await connectionsOf(session)) {
    const { client, scope, state } = connection;
    if (state === "disconnected" || (state === "elsewhere" && scope === "user")) continue;
    const finding = await check(session, connection).catch(failedWith);
    checks.push({ name: `${client} (${scope})`, ...finding });
  }
  return checks;
}
