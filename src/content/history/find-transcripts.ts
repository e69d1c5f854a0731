import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { systemCode } from "../../errors.js";
import { readers } from "./readers/index.js";
import { isStorage } from "./readers/opencode-stores.js";

const CANDIDATE = /(?<!\.meta)\.(jsonl?|jsonl\.zst|ndjson|zip|db)$/i;
const NEVER_ENTERED = [".git", "node_modules", "__MACOSX"];

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (systemCode(error) === "EACCES") return undefined;
    throw error;
  }
}

/** What may hold chats at or below a path. Links inside a folder are not followed. */
export function transcriptsAt(path: string): string[] {
  if (!statSync(path).isDirectory() || isStorage(path)) return [path];
  const entries = entriesOf(path);
  // A folder that is closed to this user is reported when it is read.
  if (!entries) return [path];
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const below = join(path, entry.name);
      if (entry.isFile()) return CANDIDATE.test(entry.name) ? [below] : [];
      return entry.isDirectory() && !NEVER_ENTERED.includes(entry.name) ? transcriptsAt(below) : [];
    });
}

/** Only where each application keeps its chats, as its credentials lie close by. */
export function transcriptsOnThisMachine(app: string | undefined): string[] {
  return readers
    .filter((reader) => reader.app === (app ?? reader.app))
    .flatMap((reader) => reader.places(homedir(), process.env))
    .filter((place) => existsSync(place))
    .flatMap(transcriptsAt);
}
