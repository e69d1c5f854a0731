import { FOLDERS_FILE } from "../../storage/layout.js";

export const MANIFEST = "acervo-export.json";
export const EXPORT_VERSION = 1;

/** By a file's path within its brain. An import must not make Acervo index this machine's folders. */
export const travels = (path: string) => !path.toLowerCase().startsWith(FOLDERS_FILE);
