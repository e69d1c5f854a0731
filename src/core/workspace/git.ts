import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { hidePath, isWholePath } from "../../text/hidden-path.js";
import { ancestors, realPath } from "./paths.js";

/** A home folder under git holds dotfiles, and is not one big project. */
export const checkoutAbove = (folder: string) =>
  [...ancestors(folder)].find((above) => above !== homedir() && existsSync(join(above, ".git")));

const textOf = (file: string) => (existsSync(file) ? readFileSync(file, "utf8").trim() : "");

/** A worktree's or a submodule's `.git` is a file that names it. A bare repository is its own. */
function gitFolder(checkout: string): string {
  const marker = join(checkout, ".git");
  const stats = statSync(marker, { throwIfNoEntry: false });
  if (!stats?.isFile()) return stats ? marker : checkout;
  return resolve(checkout, /^gitdir: (.*)/m.exec(textOf(marker))?.[1]?.trim() ?? "");
}

/** For a worktree, its repository. A submodule is a repository of its own. */
export function mainCheckout(checkout: string): string {
  const folder = gitFolder(checkout);
  const way = textOf(join(folder, "commondir"));
  if (way === "") return checkout;
  const common = realPath(resolve(folder, way));
  return basename(common) === ".git" ? dirname(common) : common;
}

/** Tells one copy of a repository from another, and stays when it is renamed. Undefined if there is none. */
export function copyMark(checkout: string): string | undefined {
  const folder = gitFolder(checkout);
  if (!existsSync(join(folder, "HEAD"))) return undefined;
  const { ino, birthtimeMs } = statSync(folder);
  return `${ino}@${Math.floor(birthtimeMs)}`;
}

/** How a clone names the folder on this disk that it was made from. */
export const localRemote = (path: string) => hidePath(realPath(path).replace(/[/\\]\.git$/, ""));

const remoteName = (url: string, checkout: string) =>
  isWholePath(url) || url.startsWith(".")
    ? localRemote(resolve(checkout, url))
    : url
        .replace(/^[\w+]+:\/\//, "")
        .replace(/^.*@/, "")
        .replace(/:(\d+\/)?\/?/, "/")
        .replace(/(\.git)?\/?([?#].*)?$/, "")
        .toLowerCase();

/** Each as `host/owner/name`, which is the same by ssh and https, and has no password. */
export function remotesOf(checkout: string): { origin?: string | undefined; remotes: string[] } {
  const sections = textOf(join(gitFolder(checkout), "config")).split(/^[ \t]*\[/m);
  const named = new Map(
    sections.flatMap((section) => {
      const name = /^remote "(.*)"\]/.exec(section)?.[1];
      const url = /^[ \t]*url[ \t]*=[ \t]*"?(?:file:\/\/)?([^"\r\n]{1,2000})/m.exec(section)?.[1];
      return name && url ? [[name, remoteName(url.trim(), checkout)] as const] : [];
    }),
  );
  // A clone may call its origin otherwise, but these names say that it is someone else's.
  const [only, another] = [...named].filter(
    ([name]) => !/upstream|template|starter|base/i.test(name),
  );
  return {
    origin: named.get("origin") ?? (another ? undefined : only?.[1]),
    remotes: [...named.values()],
  };
}

/** A shallow clone lacks its first commit, and a new repository has none yet. */
export function hasWholeHistory(checkout: string): boolean {
  const at = (name: string) => join(gitFolder(checkout), name);
  const hasBranch = existsSync(at("refs/heads")) && readdirSync(at("refs/heads")).length > 0;
  const hasRefs = hasBranch || existsSync(at("packed-refs")) || existsSync(at("reftable"));
  return hasRefs && !existsSync(at("shallow"));
}

/** The commit that each branch starts from, and not those of histories merged in. None without git. */
export function firstCommits(checkout: string): string[] {
  const folder = gitFolder(checkout);
  const { stdout, status } = spawnSync(
    "git",
    [`--git-dir=${folder}`, "rev-list", "--max-parents=0", "--first-parent", "--all"],
    // Windows looks for a program in the current folder first.
    { cwd: dirname(process.execPath), encoding: "utf8", timeout: 3000, windowsHide: true },
  );
  return status === 0 ? stdout.split("\n").filter(Boolean).slice(-20) : [];
}
