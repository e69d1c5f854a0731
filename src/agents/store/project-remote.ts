import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hidePath, isWholePath } from "../../text/hidden-path.js";

/** Where a repository was cloned from, as `host/owner/name`, which is the same on every machine. */
export function remoteOf(root: string): string | undefined {
  const config = join(root, ".git", "config");
  if (!existsSync(config)) return undefined;
  const sections = readFileSync(config, "utf8").split(/^[ \t]*\[/m);
  const origin = sections.find((section) => section.startsWith('remote "origin"]')) ?? "";
  const url = /^[ \t]*url[ \t]*=[ \t]*(?:file:\/\/)?(\S{1,2000})/m.exec(origin)?.[1];
  if (url && isWholePath(url)) return hidePath(url);
  return url
    ?.replace(/^\w+:\/\//, "")
    .replace(/^.*@/, "")
    .replace(/:(\d+\/)?/, "/")
    .replace(/(\.git)?\/?([?#].*)?$/, "")
    .toLowerCase();
}
