import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { type Connection, connectionsOf } from "../../agents/clients/connections.js";
import { ownProgram } from "../../agents/clients/launch.js";
import { probeServer } from "../../agents/clients/probe-server.js";
import { agentName } from "../../core/access/actor.js";
import { requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { toAcervoError } from "../../errors.js";
import type { Finding } from "./finding.js";

/** Nothing that a file names is ever run: a cloned repository may have written that file. */
async function check(session: Session, connection: Connection): Promise<Finding> {
  const { client, scope, state, path, command = [], problem = "", brain } = connection;
  const fix = `Run \`acervo connect ${client}${scope === "user" ? " --user" : ""}\`.`;
  if (state === "unreadable") return { state: "warning", detail: problem, fix: "Mend that file." };
  const program = command.slice(0, 2);
  const gone = program.find((word) => isAbsolute(word) && !existsSync(word));
  if (gone) return { state: "failed", detail: `${path} starts ${gone}, which is gone.`, fix };
  const isOwnProgram = ownProgram().every((word, at) => word === program[at]);
  if (state === "elsewhere" || !isOwnProgram) {
    return { state: "warning", detail: `${problem} It was not started.`, fix };
  }
  if (brain !== undefined) await requireBrain(session, brain);
  const agent = agentName(connection.agent ?? client);
  const tools = await probeServer({ agent, brain, dir: session.workspace.dir }, session.folder);
  if (state === "outdated") return { state: "warning", detail: problem, fix };
  return { state: "ok", detail: `The server starts as ${agent} and offers ${tools} tools.` };
}

/** One check for each connection. The user's connections to other workspaces are theirs to check. */
export async function checkConnections(session: Session): Promise<(Finding & { name: string })[]> {
  const checks = [];
  for (const connection of await connectionsOf(session)) {
    const { client, scope, state } = connection;
    if (state === "disconnected" || (state === "elsewhere" && scope === "user")) continue;
    const finding = await check(session, connection).catch((error: unknown): Finding => {
      const { message, hint } = toAcervoError(error);
      return { state: "failed", detail: message, fix: hint };
    });
    checks.push({ name: `${client} (${scope})`, ...finding });
  }
  return checks;
}
