import { type Dirent, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { isWithin, realPath } from "../../core/workspace/paths.js";
import { systemCode } from "../../errors.js";
import { PRIVATE_NAMES } from "../../storage/layout.js";
import { READERS_VERSION } from "../../text/documents/readers-version.js";
import {
  IGNORE_FILES,
  type IgnoreRules,
  ignoredBy,
  inheritedRules,
  inside,
  withRulesOf,
} from "./ignore-rules.js";
import { skippedByName } from "./skip-rules.js";

const WORKSPACE_ENTRIES = [...PRIVATE_NAMES, "acervo.yaml", "meta.json"];

export interface FoundFile {
  /** Its path within the folder, with forward slashes. */
  name: string;
  size: number;
  modified: number;
  /** Changes whenever the content may have. */
  stamp: string;
}

export interface SkippedPath {
  /** Within the folder. That of a subfolder ends in a slash. */
  path: string;
  reason: string;
}

export interface WalkOptions {
  /** The workspace's folder, whose own files are never indexed this way. */
  workspace: string;
  /** Looks only at what is at or below these paths. */
  only?: Set<string> | undefined;
  /** Called before each subfolder is listed, with "" for the top. */
  onFolder?: ((name: string) => void) | undefined;
}

export const workspaceEntries = (workspace: string) =>
  WORKSPACE_ENTRIES.map((name) => join(realPath(workspace), name));

const parentOf = (name: string) => name.slice(0, Math.max(0, name.lastIndexOf("/")));

function* upFrom(name: string): Generator<string> {
  yield name;
  if (name !== "") yield* upFrom(parentOf(name));
}

export const isCovered = (only: Set<string> | undefined, name: string) =>
  !only || [...upFrom(name)].some((path) => only.has(path));

/** What must be looked at again when the entry at this path has changed. */
export const affectedBy = (path: string) =>
  IGNORE_FILES.includes(path.split("/").at(-1) ?? "") ? parentOf(path) : path;

/** Tells one folder from another that took its place. Undefined if there is none to read. */
export function identityOf(root: string): string | undefined {
  try {
    const stats = statSync(root);
    return stats.isDirectory() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

/** An unmounted disk leaves an empty folder, which is not the one that was read. */
export function isMissing({ path, identity }: { path: string; identity: string }): boolean {
  const now = identityOf(path);
  if (now === undefined) return true;
  return identity !== "" && now !== identity && readdirSync(path).length === 0;
}

export function faultOf(error: unknown): string {
  const code = systemCode(error);
  if (!code) throw error;
  return ["EACCES", "EPERM"].includes(code)
    ? "Permission to read it was denied."
    : `It cannot be read (${code}).`;
}

function oddEntry(root: string, folder: string, entry: Dirent): string | undefined {
  if (entry.isFile() || entry.isDirectory()) return undefined;
  if (!entry.isSymbolicLink()) return "not a regular file";
  try {
    const target = realpathSync.native(join(folder, entry.name));
    return isWithin(root, target)
      ? "link to another place in the folder"
      : "link out of the folder";
  } catch (error) {
    return systemCode(error) === "ENOENT" ? "broken link" : faultOf(error);
  }
}

/** Lists the files that pass the rules on paths. It reads none but ignore files, and follows no link. */
export function walk(path: string, { workspace, only, onFolder }: WalkOptions) {
  const root = realPath(path);
  const files: FoundFile[] = [];
  const skipped: SkippedPath[] = [];
  const stored = new Set(workspaceEntries(workspace));
  const onTheWay = new Set([...(only ?? [])].flatMap((name) => [...upFrom(name)]));

  function list(prefix: string, above: IgnoreRules): void {
    const folder = join(root, prefix);
    const whole = isCovered(only, prefix.slice(0, -1));
    if (whole) onFolder?.(prefix.slice(0, -1));
    const entries = readdirSync(folder, { withFileTypes: true });
    const own = IGNORE_FILES.filter((file) => entries.some((entry) => entry.name === file));
    const rules = withRulesOf(above, folder, own);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = prefix + entry.name;
      if (!whole && !onTheWay.has(name)) continue;
      const slash = entry.isDirectory() ? "/" : "";
      const file = join(folder, entry.name);
      const ignorer = ignoredBy(rules, entry.name + slash);
      const reason =
        (stored.has(file) ? "the workspace's own" : undefined) ??
        oddEntry(root, folder, entry) ??
        skippedByName(name + slash, entry.name) ??
        (ignorer && `ignored by ${ignorer}`);
      try {
        if (reason) skipped.push({ path: name + slash, reason });
        else if (slash) list(`${name}/`, inside(rules, entry.name));
        else {
          const { size, mtimeMs, ctimeMs, ino } = lstatSync(file);
          const stamp = `${READERS_VERSION}:${size}:${mtimeMs}:${ctimeMs}:${ino}`;
          files.push({ name, size, modified: Math.floor(mtimeMs), stamp });
        }
      } catch (error) {
        skipped.push({ path: name + slash, reason: faultOf(error) });
      }
    }
  }

  list("", inheritedRules(root));
  return { files, skipped };
}
