import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { BRAIN_FILE, folderOf } from "../layout.js";
import { entriesOf, isLink } from "./disk.js";

// Symbolic links inside a workspace are not followed. One can come with a cloned repository and
// lead to any file, and a rename into another disk would not be atomic.

export const LINK_ADVICE =
  "Put the real folder or file in its place. To sync it, keep the whole workspace in the synced folder.";

export const aboutLink = (link: string) =>
  `${link} is a symbolic link, and Acervo neither reads nor writes through one.`;

export const linkRefusal = (link: string) =>
  new AcervoError("configuration", aboutLink(link), `${LINK_ADVICE} Nothing was changed.`);

const isLayoutLevel = (path: string) => path.split("/").length <= 3;

/** Whether a link stands in for a whole brain, its settings or a folder such as `memories`. */
export function standsIn(root: string, path: string): boolean {
  if (!path.includes("/") || !isLayoutLevel(path) || !isLink(join(root, path))) return false;
  return path.endsWith(".yaml") || !isFile(join(root, path));
}

/** Such a link is indexed as a file that cannot be read, which closes its brain to agents. */
export const isLinkedSettings = (root: string, path: string) =>
  path.endsWith(`/${BRAIN_FILE}`) && isLayoutLevel(path) && isLink(join(root, path));

/** False too for a link that leads nowhere, or round in a circle. */
const isFile = (file: string) => existsSync(file) && statSync(file).isFile();

/** The link that a path leads through. A folder at the top may be a link of the user's own. */
export function linkAbove(root: string, path: string): string | undefined {
  const folder = folderOf(path);
  if (!folder.includes("/")) return undefined;
  return linkAbove(root, folder) ?? (isLink(join(root, folder)) ? folder : undefined);
}

/** The links in a folder, and in those of its subfolders that `enters` allows. */
export function linksBelow(
  root: string,
  folder: string,
  enters = (_subfolder: string) => true,
): string[] {
  if (!enters(folder)) return [];
  return entriesOf(join(root, folder)).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return linksBelow(root, path, enters);
    return entry.isSymbolicLink() ? [path] : [];
  });
}

/** Refuses work on a path if a link would take it elsewhere, or leave a part of a brain out of it. */
export function requireUnlinked(root: string, path: string): void {
  const inside =
    isLink(join(root, path)) && path.includes("/")
      ? []
      : linksBelow(root, path, (folder) => isLayoutLevel(`${folder}/`));
  const link = linkAbove(root, path) ?? [path, ...inside].find((one) => standsIn(root, one));
  if (link !== undefined) throw linkRefusal(link);
}
