import { digest } from "./digest.js";

// A path that leaves its machine is written as a hash of its first folders, then the rest. Others
// learn nothing from it, and the machine that has the path can still recognise it.

const PREFIX = "elsewhere:";

/** On any system, since the file that holds it may come from another. */
export const isWholePath = (path: string) => /^(?:\/|\\\\|[a-z]:[\\/])/i.test(path);

export const isHiddenPath = (path: string) => path.startsWith(PREFIX);

export const namesIn = (path: string) => path.split(/[\\/]/);

/** Hides all but the last `shown` names. */
export function hidePath(path: string, shown = 0): string {
  const names = namesIn(path);
  const tail = names.splice(Math.max(1, names.length - shown));
  return [PREFIX + digest(names.join("/")), ...tail].join("/");
}

/** The path itself, and each way in which an export may have written it. */
export const formsOfPath = (path: string): string[] =>
  isWholePath(path) ? [path, ...namesIn(path).map((_, shown) => hidePath(path, shown))] : [path];
