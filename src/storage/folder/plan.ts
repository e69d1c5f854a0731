import { readFileSync } from "node:fs";
import { join } from "node:path";
import { AcervoError } from "../../errors.js";
import { PRIVATE_NAMES } from "../layout.js";
import { META_FILE, SETTINGS_FILE } from "../manifest.js";
import { isLink } from "./disk.js";
import { linkAbove } from "./links.js";

/** Every change comes down to renames, removals and appends, which can safely be run twice. */
export interface Step {
  path: string;
  to?: string;
  /** The staged file is not renamed: it holds an opening of this length, then what follows byte `at`. */
  append?: { opening: number; at: number };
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

/**
 * Windows refuses to move a folder while a program has something open in it. So a move goes ahead
 * of the writes before it, and is refused while the whole change can still be dropped.
 */
export function moveFirst(steps: Step[], journal: string): Step[] {
  const at = steps.findIndex(({ path }) => !path.startsWith(`${journal}/`));
  const move = steps[at];
  if (move?.to === undefined) return steps;
  const moved = (path: string) =>
    `${path}/`.startsWith(`${move.path}/`) ? move.to + path.slice(move.path.length) : path;
  const writes = steps.slice(0, at).map((step) => ({ ...step, to: moved(step.to ?? "") }));
  return [move, ...writes, ...steps.slice(at + 1)];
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

const usesLink = (root: string, { path, to, append }: Step) =>
  linkAbove(root, path) ||
  (to !== undefined &&
    (linkAbove(root, to) || isLink(join(root, path)) || (!!append && isLink(join(root, to)))));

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
