import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { AcervoError } from "../../errors.js";
import { isLink } from "../../storage/folder/disk.js";
import { devicePart, wholeFolder } from "../../storage/folder/folder-part.js";
import { LOG_FILE, PRIVATE_NAMES } from "../../storage/layout.js";
import { SETTINGS_FILE } from "../../storage/manifest.js";
import { withHome } from "../../text/home-path.js";

/** Whether the user never named this workspace, which was only met above the current folder. */
export const wasFound = (given: string | undefined, dir: string) =>
  given === undefined && !process.env.ACERVO_DIR && dir !== join(homedir(), ".acervo");

/** The folders that Acervo writes in, and the files that it changes where they are. */
const WRITTEN_THROUGH = [
  ...PRIVATE_NAMES.filter((name) => !name.endsWith(".yaml")),
  wholeFolder.index,
  devicePart.index,
  devicePart.journal,
  LOG_FILE,
];

/** In a stranger's workspace, a link could lead Acervo's writes and deletions to any file. */
export function requireNoLinks(dir: string): void {
  const link = WRITTEN_THROUGH.map((name) => join(dir, name)).find(isLink);
  if (link === undefined) return;
  throw new AcervoError(
    "configuration",
    `${link} is a symbolic link, in a workspace that was found above the current folder.`,
    {
      step: "option",
      subject: "--dir or ACERVO_DIR",
      advice: "Delete the link or, if you made it, name the workspace.",
    },
  );
}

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
