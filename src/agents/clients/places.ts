import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Session } from "../../core/access/session.js";
import { realPath } from "../../core/workspace/paths.js";
import { projectOf } from "../../core/workspace/project.js";
import type { Argv } from "./clients.js";
import { SERVER_NAME, shellLine } from "./launch.js";

/** The home folder is no project: its `.claude` and `.gemini` are the user's own settings. */
export async function projectFolder(session: Session): Promise<string | undefined> {
  const folder = (await projectOf(session))?.checkout;
  return folder === realPath(homedir()) ? undefined : folder;
}

const MARK = "<!-- `acervo connect` writes this file. Delete this line to keep your own edits. -->";

export const skillPath = (folder: string) => join(folder, SERVER_NAME, "SKILL.md");

export const isOwnSkill = (text: string | undefined) => text === undefined || text.includes(MARK);

/**
 * Several clients read one folder, so the skill ends with a line for each that is connected.
 * Without `argv` the client's line is removed, and with the last line the skill.
 */
export function skillText(current: string | undefined, label: string, argv?: Argv) {
  const others = (current?.split(MARK)[1] ?? "")
    .split(/\r?\n/)
    .filter((line) => line.startsWith("- ") && !line.startsWith(`- ${label}: `));
  const lines = argv ? [...others, `- ${label}: \`${shellLine(argv)}\``] : others;
  if (lines.length === 0) return undefined;
  const skill = readFileSync(new URL("../skills/acervo/SKILL.md", import.meta.url), "utf8");
  const lead = "In place of `acervo --as NAME`, run the command of the client that you are in:";
  return `${skill}\n${MARK}\n\n${lead}\n\n${lines.sort().join("\n")}\n`;
}
