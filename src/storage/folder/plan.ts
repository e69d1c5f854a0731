import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { folderOf, PRIVATE_NAMES } from "../layout.js";
import { isLink } from "./documents.js";
import { META_FILE, SETTINGS_FILE } from "./manifest.js";

/** Every change comes down to renames and removals, which can safely be run twice. */
export interface Step {
  path: string;
  to?: string;
}

const OWN_NAMES = [...PRIVATE_NAMES, SETTINGS_FILE, META_FILE];

const unusable = (file: string, fault: string) =>
  new AcervoError(
    "configuration",
    `${file} should list a change that was interrupted, but ${fault}.`,
    "Delete that file, and check the last change that you made.",
  );

export function isOwnPath(path: unknown): boolean {
  if (typeof path !== "string") return false;
  if (process.platform === "win32" && path.includes("\\")) return false;
  const parts = path.split("/");
  return OWN_NAMES.includes(parts[0] ?? "") && !parts.includes("..");
}

const isStep = (step: Partial<Step> | null) =>
  isOwnPath(step?.path) && (step?.to === undefined || isOwnPath(step.to));

function parse(file: string): unknown {
  const text = readFileSync(file, "utf8");
  try {
    return JSON.parse(text);
  } catch {
    throw unusable(file, "it is damaged");
  }
}

/** A folder at the top may be a link of the user's own. */
function belowLink(root: string, path: string): boolean {
  const folder = folderOf(path);
  return folder.includes("/") && (isLink(join(root, folder)) || belowLink(root, folder));
}

const usesLink = (root: string, { path, to }: Step) =>
  belowLink(root, path) || (to !== undefined && (belowLink(root, to) || isLink(join(root, path))));

/**
 * The steps of an interrupted change. A plan can come with a cloned repository, so none may reach
 * beyond Acervo's own files. Links are looked for step by step, as one step could move one.
 */
export function* readPlan(root: string, file: string): Generator<Step> {
  const steps = parse(file);
  if (!Array.isArray(steps) || !steps.every(isStep)) {
    throw unusable(file, "it names files that are not Acervo's");
  }
  for (const step of steps as Step[]) {
    if (usesLink(root, step)) throw unusable(file, "it leads through a symbolic link");
    yield step;
  }
}
