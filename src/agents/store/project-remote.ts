import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Where a repository was cloned from, as `host/owner/name`, which is the same on every machine. */
export function remoteOf(root: string): string | undefined {
  const config = join(root, ".git", "config");
  if (!existsSync(config)) return undefined;
  const sections = readFileSync(config, "utf8").split(/^[ \t]*\[/m);
  const origin = sections.find((section) => section.startsWith('remote "origin"]')) ?? "";
  return /^[ \t]*url[ \t]*=[ \t]*(\S{1,2000})/m
    .exec(origin)?.[1]
    ?.replace(/^\w+:\/\//, "")
    .replace(/^.*@/, "")
    .replace(/:(\d+\/)?/, "/")
    .replace(/(\.git)?\/?([?#].*)?$/, "")
    .toLowerCase();
}
