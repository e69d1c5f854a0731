import { isAbsolute, resolve } from "node:path";
import { AcervoError } from "../../errors.js";
import { brainFolder, FOLDERS_FILE } from "../../storage/layout.js";
import { withHome } from "../../text/home-path.js";
import { readYamlFile } from "../workspace/yaml-file.js";

/** Each folder's absolute path, and whether it is indexed again as its files change. */
type FolderList = Map<string, boolean>;

const MODES = new Map([
  ["auto", true],
  ["manual", false],
]);

export const listPath = (brain: string) => `${brainFolder(brain)}/${FOLDERS_FILE}`;

export async function readFolderList(text: string, file: string): Promise<FolderList> {
  const list: FolderList = new Map();
  for (const [written, mode] of Object.entries(await readYamlFile(text, file))) {
    const auto = MODES.get(String(mode).toLowerCase());
    const path = withHome(written);
    if (auto === undefined || !isAbsolute(path)) {
      throw new AcervoError(
        "configuration",
        `${file} has an entry for ${written} that cannot be understood.`,
        'Write each as "/whole/path: auto" or "/whole/path: manual".',
      );
    }
    list.set(resolve(path), auto);
  }
  return list;
}
