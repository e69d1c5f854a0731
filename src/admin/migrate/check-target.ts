import { AcervoError } from "../../errors.js";
import type { Engine } from "../../storage/engine.js";
import { firstFiles, SETTINGS_FILE } from "../../storage/manifest.js";
import { isFirstFile, sharedPaths } from "./contents.js";
import { linesCopied } from "./copy-log.js";

export const notEmpty = (place: string, found: string) =>
  new AcervoError(
    "conflict",
    `${place} is not empty: it holds ${found}.`,
    "Name a new folder, database or ?schema=NAME. Nothing was changed.",
  );

/** Whether merely opening a workspace would have made this document. */
function isUntouched(path: string, bytes: Uint8Array): boolean {
  if (path !== SETTINGS_FILE) return isFirstFile(path);
  return firstFiles().some(({ content }) => Buffer.from(content).equals(bytes));
}

/**
 * Refuses a target that holds anything but part of this copy, so that nothing is ever overwritten
 * or merged. Returns how many lines of the log it already has.
 */
export async function checkTarget(source: Engine, target: Engine, place: string): Promise<number> {
  for (const path of await sharedPaths(target.documents)) {
    const there = await target.documents.read(path);
    if (!there || isUntouched(path, there.bytes)) continue;
    const original = await source.documents.read(path);
    if (!original || Buffer.compare(original.bytes, there.bytes) !== 0) throw notEmpty(place, path);
  }
  const logged = await linesCopied(source.calls, target.calls);
  if (logged === undefined) throw notEmpty(place, "another log of agents' calls");
  return logged;
}
