import { lifeCycles } from "../../records/life-cycles.js";
import { BRAIN_FILE } from "../../storage/layout.js";

export const MANIFEST = "acervo-export.json";
export const EXPORT_VERSION = 1;

const FOLDERS = new Set([
  ...Object.values(lifeCycles).map(({ folder }) => folder),
  "published",
  "attachments",
]);

/** Whether a file, by its path within its brain, is one that means the same on another machine. */
export function travels(path: string): boolean {
  const [folder = "", name] = path.split("/", 2);
  return name === undefined ? folder === BRAIN_FILE : FOLDERS.has(folder);
}
