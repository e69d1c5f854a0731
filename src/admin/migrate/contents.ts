import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Documents } from "../../storage/engine.js";
import { PERSONAL_IGNORE_FILE } from "../../storage/folder/personal-brains.js";
import {
  AGENTS_ROOT,
  CHATS_ROOT,
  HISTORY_ROOT,
  PRIVATE_NAMES,
  REMOTES_ROOT,
  staysOnDevice,
  TEAM_ROOT,
} from "../../storage/layout.js";
import { firstFiles } from "../../storage/manifest.js";

export interface LeftBehind {
  path: string;
  reason: string;
}

const FIRST_FILES = firstFiles().map(({ path }) => path);
/** Only these travel, since a workspace may share its folder with anything else. */
const SHARED = [
  ...FIRST_FILES,
  "projects.yaml",
  "repositories.jsonl",
  "brains",
  CHATS_ROOT,
  HISTORY_ROOT,
  TEAM_ROOT,
];
/** Hidden, and so not listed. They keep a copy's chats and credentials out of git. */
const IGNORE_FILES = [CHATS_ROOT, HISTORY_ROOT, TEAM_ROOT].map((root) => `${root}/.gitignore`);

const DEVICE_ONLY: Record<string, string> = {
  [AGENTS_ROOT]: "agents' own stores stay on their device",
  [HISTORY_ROOT]: "imported chat history stays on its device",
  [REMOTES_ROOT]: "remotes' credentials stay on their device",
};

/** The documents that make up the workspace on either engine. */
export async function sharedPaths(documents: Documents): Promise<string[]> {
  const listed: string[][] = [];
  for (const root of SHARED) listed.push(await documents.list(root));
  return listed.flat().filter((path) => !staysOnDevice(path));
}

export async function ignoreFiles(documents: Documents): Promise<string[]> {
  return (await Promise.all(IGNORE_FILES.map((path) => documents.list(path)))).flat();
}

export const isFirstFile = (path: string) => FIRST_FILES.includes(path);

const entriesOf = (folder: string) =>
  existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];

/** What the top of a folder holds that is no part of a workspace, hidden files aside. */
export function foreignNames(dir: string): string[] {
  const own = [...PRIVATE_NAMES, ...SHARED, ...Object.keys(DEVICE_ONLY)];
  return entriesOf(dir)
    .map(({ name }) => name)
    .filter((name) => !name.startsWith(".") && !own.includes(name));
}

function unlisted(dir: string, folder: string): LeftBehind[] {
  return entriesOf(join(dir, folder)).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    // A folder makes its own as soon as it holds a personal brain.
    if (path === PERSONAL_IGNORE_FILE) return [];
    if (entry.name.startsWith(".")) return [{ path, reason: "it is hidden" }];
    if (entry.isDirectory()) return unlisted(dir, path);
    return entry.isFile() ? [] : [{ path, reason: "it is a link or a special file" }];
  });
}

/** What a copy of this folder goes without. */
export async function leftBehind(dir: string, documents: Documents): Promise<LeftBehind[]> {
  const left: LeftBehind[] = [];
  for (const [path, reason] of Object.entries(DEVICE_ONLY)) {
    const stays = (found: string) => path !== HISTORY_ROOT || staysOnDevice(found);
    if ((await documents.list(path)).some(stays)) left.push({ path, reason });
  }
  const foreign = foreignNames(dir).map((path) => ({ path, reason: "it is not Acervo's" }));
  return [...left, ...foreign, ...unlisted(dir, "brains")];
}
