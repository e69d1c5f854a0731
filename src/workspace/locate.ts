import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { AcervoError } from "../errors.js";
import { SETTINGS_FILE } from "../storage/folder/manifest.js";
import { withHome } from "../text/home-path.js";

/** Whether the user never named this workspace, which was only met above the current folder. */
export const wasFound = (given: string | undefined, dir: string) =>
  given === undefined && !process.env.ACERVO_DIR && dir !== join(homedir(), ".acervo");

/** The workspace's folder, which need not exist yet. */
export function locateWorkspace(given: string | undefined): string {
  // An unset shell variable must not send a write to another workspace.
  if (given !== undefined && (typeof given !== "string" || given.trim() === "")) {
    throw new AcervoError(
      "invalid_input",
      "The workspace's folder is empty or not text.",
      "Give a path, or leave it out.",
    );
  }
  const named = given ?? process.env.ACERVO_DIR;
  // An MCP client's configuration passes `~` on as it is.
  if (named) return resolve(withHome(named));
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    if (existsSync(join(folder, SETTINGS_FILE))) return folder;
    if (dirname(folder) === folder) return join(homedir(), ".acervo");
  }
}
