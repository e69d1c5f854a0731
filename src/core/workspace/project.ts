import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { withHome } from "../../text/home-path.js";
import type { Session } from "../access/session.js";
import type { Workspace } from "./workspace.js";
import { readYamlFile } from "./yaml-file.js";

export const LINKS_FILE = "projects.yaml";

export interface Project {
  /** What identifies it. For a worktree, this is in its main repository. */
  root: string;
  /** Where its files are for this caller. */
  checkout: string;
  isRepository: boolean;
  /** The brains that it draws on, if it is linked. Writes go to the first. */
  brains?: string[] | undefined;
}

/** Project folders, each with its brains. */
export type ProjectLinks = Map<string, string[]>;

export const realPath = (path: string) =>
  existsSync(path) ? realpathSync.native(path) : resolve(path);

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function* ancestors(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestors(dirname(folder));
}

/** A worktree's `.git` is a file that leads to its repository. So is a submodule's, but no further. */
function mainCheckout(checkout: string): string {
  const marker = join(checkout, ".git");
  if (!statSync(marker).isFile()) return checkout;
  const gitDir = resolve(
    checkout,
    /^gitdir: (.*)/m.exec(readFileSync(marker, "utf8"))?.[1]?.trim() ?? "",
  );
  if (!existsSync(join(gitDir, "commondir"))) return checkout;
  const common = realPath(resolve(gitDir, readFileSync(join(gitDir, "commondir"), "utf8").trim()));
  return basename(common) === ".git" ? dirname(common) : common;
}

/** The project that a folder belongs to: the nearest linked folder, or else its repository. */
export function projectAt(path: string, links: ProjectLinks): Project {
  const folder = realPath(path);
  // A home folder under git holds dotfiles, and is not one big project.
  const checkout = [...ancestors(folder)].find(
    (above) => above !== homedir() && existsSync(join(above, ".git")),
  );
  const main = checkout && mainCheckout(checkout);
  const inMain = checkout && main ? join(main, relative(checkout, folder)) : folder;
  const linked = [...ancestors(inMain), ...ancestors(folder)].find((above) => links.has(above));
  const brains = linked === undefined ? undefined : links.get(linked);
  if (checkout && main) return { root: main, checkout, isRepository: true, brains };
  return { root: linked ?? folder, checkout: linked ?? folder, isRepository: false, brains };
}

/** The name under which a folder is linked: for one in a worktree, its place in the repository. */
export function linkKey(path: string): string {
  const { root, checkout } = projectAt(path, new Map());
  return join(root, relative(checkout, realPath(path)));
}

const readOwnLinks = ({ workspace }: Session) => readLinks(workspace);

/** `readLinks`, read once for the call. */
export const linksFor = (session: Session) => session.cached(readOwnLinks);

export async function projectOf(session: Session): Promise<Project | undefined> {
  if (session.folder === undefined) return undefined;
  return projectAt(session.folder, await linksFor(session));
}

export function readLinks(workspace: Workspace): Promise<ProjectLinks> {
  // A file that cannot be read is refused: without it, one client's work would draw on another's.
  return workspace.readParsed(LINKS_FILE, async (text) => {
    const file = join(workspace.dir, LINKS_FILE);
    const links: ProjectLinks = new Map();
    for (const [folder, value] of Object.entries(await readYamlFile(text, file))) {
      const names: unknown[] = typeof value === "string" ? value.split(",") : [value].flat();
      if (!names.every((name) => typeof name === "string")) {
        const hint = `Write that entry as "${folder}: [first, second]".`;
        throw new AcervoError("configuration", `${file} lists no brains for ${folder}.`, hint);
      }
      const key = writtenFolder(workspace, folder);
      const brains = [...(links.get(key) ?? []), ...names.map((name) => name.trim())];
      links.set(key, [...new Set(brains.filter(Boolean))]);
    }
    return links;
  });
}

/** A person may write a folder with `~`, a closing slash, or relative to the workspace. */
function writtenFolder(workspace: Workspace, folder: string): string {
  const expanded = withHome(folder);
  return realPath(resolve(workspace.dir, expanded));
}

/** Sets the brains of these folders and leaves the rest of the file. Undefined unlinks one. */
export async function changeLinks(
  workspace: Workspace,
  changed: Map<string, string[] | undefined>,
): Promise<Change[]> {
  if (changed.size === 0) return [];
  await readLinks(workspace);
  const { editLinks } = await import("./project-edit.js");
  const yaml = await workspace.readText(LINKS_FILE);
  const edited = editLinks(yaml, changed, (key) => writtenFolder(workspace, key));
  return workspace.textChange(LINKS_FILE, edited);
}
