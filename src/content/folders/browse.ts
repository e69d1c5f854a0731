import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { refField } from "../../core/workspace/input.js";
import { AcervoError, systemCode } from "../../errors.js";
import { limits } from "../../limits.js";

export interface FolderListing {
  path: string;
  /** Absent at the top of the file system. */
  parent?: string;
  /** The sub-folders by name, without hidden ones. `total` counts those past the limit too. */
  items: { name: string; path: string }[];
  total: number;
}

async function subfolders(path: string): Promise<string[]> {
  const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
    if (!["ENOENT", "ENOTDIR"].includes(systemCode(error) ?? "")) throw error;
    throw new AcervoError("not_found", `There is no folder at ${path}.`, "Check the path.");
  });
  const names: string[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    // A link that leads nowhere is not a folder.
    const [target] = await Promise.allSettled([
      entry.isSymbolicLink() ? stat(join(path, entry.name)) : entry,
    ]);
    if (target.status === "fulfilled" && target.value.isDirectory()) names.push(entry.name);
  }
  return names.sort(new Intl.Collator("en", { numeric: true }).compare);
}

export const browseFolders = operation({
  input: z.strictObject({ path: refField.optional() }),
  access: { onlyPeople: "manage", to: "look through this machine's folders" },
  async run(_session, input): Promise<FolderListing> {
    const path = resolve(homedir(), input.path?.replace(/^~(?=$|[\\/])/, ".") ?? ".");
    const names = await subfolders(path);
    return {
      path,
      ...(dirname(path) !== path && { parent: dirname(path) }),
      items: names.slice(0, limits.listedFolders).map((name) => ({ name, path: join(path, name) })),
      total: names.length,
    };
  },
});
