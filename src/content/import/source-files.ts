import { existsSync, lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, extname, isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { AcervoError, systemCode } from "../../errors.js";
import { CHATS_ROOT, INDEXED_ROOTS } from "../../storage/layout.js";
import type { Skipped, SourceFile, SourceTree } from "./importer.js";

export interface Source extends SourceTree {
  skipped: Skipped[];
}

/** Hidden files, packages, what macOS and Windows add to a folder, and the lock files of Office. */
export const isPassedOver = (name: string) =>
  /^(\.|~\$|node_modules$|__MACOSX$|Thumbs\.db$|[Dd]esktop\.ini$)/.test(name);

function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

export function unreadable(error: unknown): string {
  if (error instanceof AcervoError) return error.message;
  const code = systemCode(error);
  if (code === "EACCES" || code === "EPERM") return "Permission to read it was denied.";
  return `It could not be read: ${error instanceof Error ? error.message : String(error)}`;
}

export function sourceFile(
  from: string,
  names: string[],
  { size, modified, read }: Pick<SourceFile, "size" | "read"> & { modified: number },
): SourceFile {
  const name = names.at(-1) ?? "";
  return {
    path: names.join("/"),
    from,
    place: [...names.slice(0, -1), parse(name).name],
    created: Math.floor(modified),
    extension: extname(name).toLowerCase(),
    size,
    read,
  };
}

const fileOnDisk = (path: string, names: string[], { size, mtimeMs }: Stats) =>
  sourceFile(path, names, { size, modified: mtimeMs, read: () => readFile(path) });

function whyNotLink(root: string, link: string): string {
  if (!existsSync(link)) return "It is a link that leads nowhere.";
  const target = realpathSync(link);
  if (!isWithin(root, target)) return "It is a link that leads out of the folder.";
  return `It is a link to ${relative(root, target) || "."}, in the same folder.`;
}

function walk(root: string, workspace?: string): Omit<Source, "name"> {
  const files: SourceFile[] = [];
  const skipped: Skipped[] = [];
  const hidden = new Set<string>();
  function visit(names: string[]): void {
    const full = join(root, ...names);
    const skip = (reason: string) => skipped.push({ path: names.join("/") || ".", reason });
    try {
      const stats = lstatSync(full);
      if (stats.isFile()) files.push(fileOnDisk(full, names, stats));
      else if (stats.isSymbolicLink()) skip(whyNotLink(root, full));
      else if (!stats.isDirectory()) skip("It is not a regular file.");
      else if (full === workspace) skip("It is the workspace itself.");
      else {
        for (const name of readdirSync(full).sort()) {
          if (isPassedOver(name)) hidden.add(name);
          else visit([...names, name]);
        }
      }
    } catch (error) {
      skip(unreadable(error));
    }
  }
  visit([]);
  return { files, hidden, skipped };
}

function locate(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    if (!["ENOENT", "ENOTDIR", "ELOOP"].includes(systemCode(error) ?? "")) throw error;
    const message = `There is no file or folder at ${resolve(path)}.`;
    throw new AcervoError("not_found", message, "Check the path and try again.");
  }
}

/** The files at or below a path, in a fixed order. Links below it are not followed. */
export function findSource(path: string, workspaceDir?: string): Source {
  const root = locate(path);
  const workspace =
    workspaceDir && existsSync(workspaceDir) ? realpathSync(workspaceDir) : workspaceDir;
  const ownFolders = workspace
    ? [...INDEXED_ROOTS, CHATS_ROOT].map((own) => join(workspace, own))
    : [];
  if (root === workspace || ownFolders.some((own) => isWithin(own, root))) {
    throw new AcervoError(
      "invalid_input",
      `${root} is the workspace or a part of it, and cannot be imported into itself.`,
      "Files in a brain's notes/ folder are indexed where they are.",
    );
  }
  const stats = statSync(root);
  const name = basename(resolve(path));
  if (stats.isDirectory()) return { name, ...walk(root, workspace) };
  if (stats.isFile()) return { name: "", files: [fileOnDisk(root, [name], stats)], skipped: [] };
  return { name: "", files: [], skipped: [{ path: name, reason: "It is not a regular file." }] };
}
