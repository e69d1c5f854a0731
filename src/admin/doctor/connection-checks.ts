import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Connection, connectionsOf } from "../../agents/clients/connections.js";
import { ownProgram } from "../../agents/clients/launch.js";
import { probeServer } from "../../agents/clients/probe-server.js";
import { agentName } from "../../core/access/actor.js";
import { requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { type Finding, failed, failedWith, warning } from "./finding.js";

/** Nothing that a file names is ever run: a cloned repository may have written that file. */
async function check(session: Session, connection: Connection): Promise<Finding> {
  const { client, scope, state, path, command = [], problem = "", brain } = connection;
  const fix = {
    step: "connect",
    subject: `${client}${scope === "user" ? " --user" : ""}`,
  } as const;
  if (state === "unreadable") return warning(problem, "Mend that file.");
  const program = command.slice(0, 2);
  const gone = program.find((word) => isAbsolute(word) && !existsSync(word));
  if (gone) return failed(`${path} starts ${gone}, which is gone.`, fix);
  const isOwnProgram = ownProgram().every((word, at) => word === program[at]);
  if (state === "elsewhere" || !isOwnProgram) {
    return warning(`${problem} It was not started.`, fix);
  }
  if (brain !== undefined) await requireBrain(session, brain);
  const agent = agentName(connection.agent ?? client);
  const tools = await probeServer({ agent, brain, dir: session.workspace.dir }, session.folder);
  if (state === "outdated") return warning(problem, fix);
  return { state: "ok", detail: `The server starts as ${agent} and offers ${tools} tools.` };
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
