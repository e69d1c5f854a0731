import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { AGENTS_ROOT, HISTORY_ROOT, INDEXED_ROOTS, staysOnDevice } from "../layout.js";
import { createOnce, createWorkspace, workspaceExists } from "../manifest.js";

/** How much of a folder an engine keeps, and where it has its index and journal. */
export interface FolderPart {
  roots: string[];
  holds(path: string): boolean;
  index: string;
  journal: string;
  exists(root: string): boolean;
  create(root: string): void;
}

export const wholeFolder: FolderPart = {
  roots: INDEXED_ROOTS,
  holds: () => true,
  index: ".index/index.db",
  journal: ".journal",
  exists: workspaceExists,
  create: createWorkspace,
};

const DEVICE_ROOTS = [AGENTS_ROOT, HISTORY_ROOT];

/** Beside a database. Its index is its own, as the folder may still hold the brains that were copied. */
export const devicePart: FolderPart = {
  roots: DEVICE_ROOTS,
  holds: staysOnDevice,
  index: ".index/device.db",
  journal: ".index/device-journal",
  exists: (root) => DEVICE_ROOTS.some((name) => existsSync(join(root, name))),
  create(root) {
    for (const name of [".index", AGENTS_ROOT]) {
      mkdirSync(join(root, name), { recursive: true });
      createOnce(join(root, name, ".gitignore"), "*\n");
    }
  },
};
