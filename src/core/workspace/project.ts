import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { AcervoError } from "../../errors.js";
import type { Change } from "../../storage/engine.js";
import { LINKS_FILE, REPOSITORIES_FILE } from "../../storage/layout.js";
import { withHome } from "../../text/home-path.js";
import type { Session } from "../access/session.js";
import { checkoutAbove, mainCheckout } from "./git.js";
import { ancestors, isWithin, realPath } from "./paths.js";
import { Repositories, type Surroundings } from "./repositories.js";
import type { Workspace } from "./workspace.js";
import { readYamlFile } from "./yaml-file.js";

export interface Project {
  /** What identifies it: the path at which its repository was first seen. */
  root: string;
  /** `root`, and every other name that something of it may be stored under. */
  names: string[];
  /** Where its files are for this caller. */
  checkout: string;
  isRepository: boolean;
  /** The brains that it draws on, if it is linked. Writes go to the first. */
  brains?: string[] | undefined;
}

/** Project folders, each with its brains. */
export class ProjectLinks extends Map<string, string[]> {
  readonly repositories: Repositories;

  /** Without `listed` it stays empty, and only tells which repository a folder is in. */
  constructor(dir: string, listed?: string) {
    super();
    const surroundings: Surroundings = {
      isLinked: (path) => [...this.keys()].some((folder) => isWithin(path, folder)),
      around: (path) => {
        const outer = projectAround(path, this);
        return outer?.isRepository || outer?.brains ? outer.root : undefined;
      },
    };
    this.repositories = new Repositories(
      dir,
      listed ?? "",
      listed === undefined ? undefined : surroundings,
    );
  }
}

/** Stands for the first project at a path, when another has taken the folder. */
const FIRST = /#1$/;

/** The folder to work in for a stored `root`. */
export function folderOfRoot(root: string, { repositories }: ProjectLinks): string {
  const now = repositories.joined(root);
  const isTaken = () => repositories.joined(repositories.rootOf(root)) !== now;
  return repositories.checkoutOf(now) ?? (isTaken() ? `${root}#1` : root);
}

/** The checkout of a folder. One that is gone is in the checkout that was last seen there. */
function locate(folder: string, { repositories }: ProjectLinks) {
  const gone = existsSync(folder)
    ? undefined
    : repositories.checkouts.findLast(
        ({ path, root }) =>
          folder.replace(FIRST, "") === root || (isWithin(path, folder) && !existsSync(path)),
      );
  if (gone) {
    const checkout = isWithin(gone.path, folder) ? gone.path : folder;
    return { checkout, main: checkout, root: repositories.joined(gone.root) };
  }
  const checkout = checkoutAbove(folder);
  const main = checkout && mainCheckout(checkout);
  return checkout && main ? { checkout, main, root: repositories.rootOf(main) } : undefined;
}

/** The project that a folder belongs to: the nearest linked folder, or else its repository. */
export function projectAt(path: string, links: ProjectLinks): Project {
  const folder = realPath(path);
  const found = locate(folder, links);
  if (!found) {
    const root = [...ancestors(folder)].find((above) => links.has(above)) ?? folder;
    return { root, names: [root], checkout: root, isRepository: false, brains: links.get(root) };
  }
  const { checkout, main, root } = found;
  const names = links.repositories.namesOf(root);
  const inside = (top: string) =>
    [...ancestors(join(top, relative(checkout, folder)))].filter((one) => isWithin(top, one));
  // The link of an earlier repository at this path is not this one's.
  const own = [...(names.includes(main) ? [main] : []), root].flatMap(inside);
  const inWorktree = checkout === main ? [] : inside(checkout);
  let brains = links.get([...own, ...inWorktree].find((one) => links.has(one)) ?? "");
  for (const place of brains
    ? []
    : new Set([main, checkout, ...links.repositories.earlierPaths(main)])) {
    brains ??= projectAround(place, links)?.brains;
  }
  return { root, names, checkout, isRepository: true, brains };
}

const projectAround = (path: string, links: ProjectLinks): Project | undefined =>
  dirname(path) === path ? undefined : projectAt(dirname(path), links);

/** The project of a stored `root`. */
export const projectNamed = (root: string, links: ProjectLinks) =>
  projectAt(folderOfRoot(root, links), links);

/** The name under which a folder is linked: its place in the project, whichever checkout it is in. */
export function linkKey(path: string, links: ProjectLinks): string {
  const folder = realPath(path);
  const found = locate(folder, links);
  const isOwn =
    found && links.has(folder) && links.repositories.namesOf(found.root).includes(found.checkout);
  return found && !isOwn ? join(found.root, relative(found.checkout, folder)) : folder;
}

/** Where a linked folder is now. */
export function linkedFolder(key: string, links: ProjectLinks): string {
  const root = links.repositories.checkouts.findLast((one) => isWithin(one.root, key))?.root;
  const checkout = root && links.repositories.checkoutOf(links.repositories.joined(root));
  return root && checkout ? join(checkout, relative(root, key)) : key;
}

/** The folders that are linked to a brain, where they are now. An agent is told only of its own project's. */
export async function foldersLinked(session: Session, isIt: (brain: string) => boolean) {
  const links = await linksFor(session);
  const project = await projectOf(session);
  return [...links]
    .filter(([, names]) => names.some(isIt))
    .filter(([key]) => session.agent === undefined || (project && isWithin(key, project.root)))
    .map(([key]) => linkedFolder(key, links));
}

const readOwnLinks = ({ workspace }: Session) => readLinks(workspace);

/** `readLinks`, read once for the call. */
export const linksFor = (session: Session) => session.cached(readOwnLinks);

const findProject = async (session: Session) =>
  session.folder === undefined ? undefined : projectAt(session.folder, await linksFor(session));

export const projectOf = (session: Session): Promise<Project | undefined> =>
  session.cached(findProject);

/** The same caller, in the project of a stored `root`. */
export const inProjectNamed = async (session: Session, root: string | undefined) =>
  session.with({ folder: root && folderOfRoot(root, await linksFor(session)) });

export function readLinks(workspace: Workspace): Promise<ProjectLinks> {
  // A file that cannot be read is refused: without it, one client's work would draw on another's.
  return workspace.readParsed(LINKS_FILE, async (text) => {
    const file = join(workspace.dir, LINKS_FILE);
    const links = new ProjectLinks(
      workspace.dir,
      text && (await workspace.readText(REPOSITORIES_FILE)),
    );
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
    // A repository can be recognised elsewhere only if it was seen before it moved.
    const seen = links.repositories.checkouts.filter(({ mark }) => mark);
    for (const folder of links.keys()) {
      if (!seen.some(({ path }) => isWithin(path, folder))) locate(folder, links);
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
  const links = await readLinks(workspace);
  const { editLinks } = await import("./project-edit.js");
  const yaml = await workspace.readText(LINKS_FILE);
  const edited = editLinks(yaml, changed, (key) => writtenFolder(workspace, key));
  const folders = [...new Map([...links, ...changed])].filter(([, brains]) => brains);
  const roots = links.repositories.checkouts
    .map(({ root }) => root)
    .filter((root) => folders.some(([folder]) => isWithin(root, folder)));
  return [
    ...(await workspace.textChange(REPOSITORIES_FILE, links.repositories.listOf(roots))),
    ...(await workspace.textChange(LINKS_FILE, edited)),
  ];
}
