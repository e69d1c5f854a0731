import { existsSync, readdirSync, statSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { transcriptsOnThisMachine } from "../../content/history/find-transcripts.js";
import type { Session } from "../../core/access/session.js";
import { realPath } from "../../core/workspace/paths.js";
import { type ClientName, claudeMemoryOf, clients } from "./clients.js";
import { projectFolder } from "./places.js";

/** Its command is on the PATH, or it has left settings of its own. */
export function isInstalled(name: ClientName): boolean {
  const { program, files } = clients[name];
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const commands = program ? ["", ".cmd", ".exe"].map((ending) => program + ending) : [];
  const { server } = files();
  const settings = name === "claude-code" ? [server] : [dirname(server)];
  const places = folders.flatMap((folder) => commands.map((command) => join(folder, command)));
  return [...settings, ...places].some((path) => existsSync(path));
}

export interface Importable {
  /** What the project tells its agents, which `import` makes memories of. */
  instructions: string[];
  /** How many files of past chats `history import` would read. */
  transcripts: number;
}

const INSTRUCTIONS = ["CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules", ".cursor/rules"];

const hasContent = (path: string) =>
  existsSync(path) && (statSync(path).isFile() || readdirSync(path).length > 0);

export async function alreadyThere(session: Session): Promise<Importable> {
  if (!session.mayUseDevice) return { instructions: [], transcripts: 0 };
  const project = await projectFolder(session);
  const paths = project
    ? [...INSTRUCTIONS.map((name) => join(project, name)), claudeMemoryOf(project)]
    : [];
  return {
    instructions: [...new Set(paths.filter(hasContent).map(realPath))],
    transcripts: transcriptsOnThisMachine(undefined).length,
  };
}
